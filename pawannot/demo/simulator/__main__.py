"""`python -m pawannot.demo.simulator FOLDER` writes the simulated benchmark's package."""

from pathlib import Path

import click

from pawannot.demo.simulator import write_package


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--rollouts", type=click.IntRange(1), help="K, if not the demo's own.")
def command(folder: Path, rollouts: int | None) -> None:
    """Write the simulated benchmark to FOLDER, with FOLDER/rubrics and FOLDER/controls.csv."""
    write_package(folder, rollouts=rollouts)


if __name__ == "__main__":
    command()
