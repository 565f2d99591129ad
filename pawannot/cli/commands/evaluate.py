from typing import Any

import click

from pawannot.cli.options import EXISTING_FOLDER, OUTPUT_FOLDER
from pawannot.cli.vlm_options import judge_options


@click.command("evaluate")
@click.option("--benchmark", metavar="DIRECTORY", required=True, help="A benchmark package.")
@click.option("--videos", metavar="DIRECTORY", required=True, help="Holds <scene_id>/r000.mp4 and so on.")
@click.option("--output", type=OUTPUT_FOLDER, required=True, help="For the results. Run again, it resumes.")
@click.option(
    "--model", metavar="NAME", required=True, help="The generator, for the results. The judge never sees it."
)
@click.option("--rubrics", type=EXISTING_FOLDER, help="Holds outcome/ and trustworthiness/.")
@judge_options
def command(**flags: Any) -> None:
    """Judge and score a folder of rollouts, with no set-up.

    Takes the flags of PAWBench's evaluate.py and writes its files.
    Exits 0 if the result is ok, 1 if it is blocked.
    """
    from pawannot.cli.evaluating import evaluate

    if not evaluate(**flags):
        raise SystemExit(1)
