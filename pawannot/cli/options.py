"""Options and output that several commands share."""

from pathlib import Path

import click

from pawannot.checks import LARGEST_INTEGER

EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
EXISTING_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
OUTPUT_FILE = click.Path(dir_okay=False, path_type=Path)
OUTPUT_FOLDER = click.Path(file_okay=False, path_type=Path)
SEED = click.IntRange(0, LARGEST_INTEGER)

benchmark_option = click.option("--benchmark", metavar="NAME", help="Needed where there is more than one.")
study_option = click.option("--study", metavar="NAME", help="Needed where there is more than one.")
judge_option = click.option("--judge", metavar="NAME", help="Needed where there is more than one.")
seed_option = click.option(
    "--seed", type=SEED, default=0, show_default=True, help="The same seed draws the same."
)


def comma_separated(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def tell(message: str) -> None:
    """Progress and warnings."""
    click.echo(message, err=True)
