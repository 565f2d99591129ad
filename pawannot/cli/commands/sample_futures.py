from pathlib import Path
from typing import Any

import click

from pawannot.cli.futures_options import futures_options
from pawannot.cli.options import OUTPUT_FOLDER


@click.command("sample-futures")
@click.option(
    "--output",
    type=OUTPUT_FOLDER,
    default="futures",
    show_default=True,
    help="Gets the replies, rows.jsonl and metrics.json.",
)
@futures_options("futures")
def command(output: Path, **options: Any) -> None:
    """Ask a VLM what will happen, K times a scene. Its answers are scored as a run with no videos.

    Run it again to resume: only calls with no usable reply are made. Exits 1 if some got none.
    """
    from evaluation.planning.questions import FUTURE
    from pawannot.cli.futures import sample_and_score

    sample_and_score(FUTURE, output, **options)
