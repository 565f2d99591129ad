import sys

import click

from pawannot.cli.home import open_home
from pawannot.cli.options import tell


@click.group("user")
def command() -> None:
    """Add people, and give them links and API tokens."""


@command.command()
@click.argument("name")
@click.option("--role", type=click.Choice(["annotator", "researcher", "admin"]), required=True)
def add(name: str, role: str) -> None:
    """Add a user and print their invitation link."""
    open_home()
    from pawannot.accounts.invitations import invite
    from pawannot.accounts.users import add_user
    from pawannot.address import absolute_url

    click.echo(absolute_url(invite(user=add_user(name=name, role=role, actor=None), actor=None)))
    if sys.stdout.isatty():
        tell("The link works once, within seven days, while `pawannot serve` is running.")


@command.command("invite")
@click.argument("name")
def invite_again(name: str) -> None:
    """Print a new link that sets the user's password."""
    open_home()
    from pawannot.accounts.invitations import invite
    from pawannot.accounts.users import find_user
    from pawannot.address import absolute_url

    click.echo(absolute_url(invite(user=find_user(name), actor=None)))


@command.command()
@click.argument("name")
def token(name: str) -> None:
    """Print a new API token. It cannot be shown again."""
    open_home()
    from pawannot.accounts.tokens import issue_token
    from pawannot.accounts.users import find_user

    click.echo(issue_token(user=find_user(name), actor=None))


@command.command()
@click.argument("name")
def revoke(name: str) -> None:
    """Revoke all of a user's API tokens."""
    open_home()
    from pawannot.accounts.tokens import revoke_tokens
    from pawannot.accounts.users import find_user

    tell(f"Tokens revoked: {revoke_tokens(user=find_user(name), actor=None)}")


@command.command("list")
def list_users() -> None:
    """Print every user's name and role."""
    open_home()
    from pawannot.accounts.models import User

    for user in User.objects.order_by("name"):
        click.echo(f"{user.name}\t{user.role}{'' if user.is_active else ' (deactivated)'}")
