import click

from pawannot.cli.home import open_home
from pawannot.cli.options import tell


@click.command("serve")
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 opens it to the network.")
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
@click.option("--processes", type=click.IntRange(1, 64), default=1, show_default=True, help="Web processes.")
def command(host: str, port: int, processes: int) -> None:
    """Run the web server and, with no broker, the worker."""
    open_home()
    from pawannot.accounts.models import Role, User
    from pawannot.server import serve

    if not User.objects.filter(role=Role.ADMIN).exists():
        tell("There is no admin yet. For a sign-in link, run: pawannot user add NAME --role admin")
    serve(host, port, processes)
