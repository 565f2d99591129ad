"""The `pawannot` command. Results go to standard output, everything else to standard error."""

import gc
import importlib
import pkgutil
import sys

import click

from evaluation.problems import Refusal
from pawannot import __version__
from pawannot.cli import commands
from pawannot.cli.home import is_database_error, set_up_django

# A command is named after its module, but for `import`, which Python keeps for itself.
MODULES = {
    "import" if module.name == "import_files" else module.name.replace("_", "-"): module.name
    for module in pkgutil.iter_modules(commands.__path__)
}
# These make millions of small objects and hardly a cycle, so looking for cycles is wasted time.
BULK_COMMANDS = ("agreement", "backup", "export", "import", "report", "restore", "study")
DJANGO_COMMANDS = (
    "check",
    "clearsessions",
    "dbshell",
    "makemigrations",
    "migrate",
    "shell",
    "showmigrations",
)


class Commands(click.Group):
    """Loads only the command that is run."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in MODULES:
            command: click.Command = importlib.import_module(
                f"{commands.__name__}.{MODULES[cmd_name]}"
            ).command
            return command
        return django_command(cmd_name) if cmd_name in DJANGO_COMMANDS else None


def django_command(name: str) -> click.Command:
    """Django's own commands that an operator or a developer needs, such as `check --deploy`."""

    @click.command(name, context_settings={"ignore_unknown_options": True}, add_help_option=False)
    @click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
    def command(arguments: tuple[str, ...]) -> None:
        from django.core.management import execute_from_command_line

        set_up_django()
        execute_from_command_line(["pawannot", name, *arguments])

    return command


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__, prog_name="pawannot")
@click.pass_context
def pawannot(context: click.Context) -> None:
    """Label PAWBench videos, judge them, and report how well the two agree.

    Data is kept in $PAWANNOT_HOME (./pawannot-data). For a tour, run `pawannot demo`.
    """
    if context.invoked_subcommand in BULK_COMMANDS:
        gc.set_threshold(200_000)


def main() -> None:
    try:
        pawannot(prog_name="pawannot")
    except (Refusal, OSError) as error:
        sys.exit(f"Error: {error}")
    except Exception as error:
        if not is_database_error(error):
            raise
        sys.exit(f"Error: the database failed: {error}\nCheck PAWANNOT_DATABASE_URL and the free disk space.")
