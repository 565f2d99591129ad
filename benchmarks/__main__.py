"""`make bench`: run the modules that define `measure`, and print one table."""

import importlib
import inspect
import sys
import time
import traceback
from pathlib import Path

import click

from benchmarks.comparison import Comparison
from benchmarks.table import comparison_table, hardware
from benchmarks.workspace import workspace_option

# Read, not imported: a module may need a library, or settings, that the others do not.
NAMES = sorted(
    path.stem for path in Path(__file__).parent.glob("*.py") if "\ndef measure(" in path.read_text()
)


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(NAMES))
@workspace_option
@click.option(
    "--scale",
    type=click.FloatRange(0, min_open=True),
    default=1.0,
    help="The study's size, as a share of the paper's. The targets are set for 1.",
)
def command(names: tuple[str, ...], workspace: Path, scale: float) -> None:
    """Measure pawannot beside its peers. With no names, run everything."""
    workspace.mkdir(parents=True, exist_ok=True)
    machine = hardware()
    comparisons: list[Comparison] = []
    failed = []
    for name in names or NAMES:
        began = time.perf_counter()
        try:
            measure = importlib.import_module(f"benchmarks.{name}").measure
            options = {"scale": scale} if "scale" in inspect.signature(measure).parameters else {}
            comparisons += measure(workspace, **options)
        except Exception:
            # One broken measurement should not cost the minutes that the others took.
            traceback.print_exc()
            failed.append(name)
        click.echo(f"{name} took {time.perf_counter() - began:.0f} s", err=True)
    click.echo(f"{comparison_table(comparisons)}\n\n{machine}")
    if failed:
        sys.exit(f"Could not be measured: {', '.join(failed)}")


if __name__ == "__main__":
    command()
