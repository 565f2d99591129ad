from typing import Any

import click

from pawannot.cli.home import open_home
from pawannot.cli.options import benchmark_option
from pawannot.cli.vlm_options import judge_options


@click.command("judge")
@judge_options
@click.option(
    "--judge", "name", metavar="NAME", help="Alone, resumes that judge.  [default: the model's name]"
)
@benchmark_option
@click.option("--study", metavar="NAME", help="Judge only this study's videos.")
@click.option("--all-videos", is_flag=True, help="Let a judge that kept to a study go on to the rest.")
@click.option(
    "--define-only", is_flag=True, help="Store the judge for the console to start, and ask nothing."
)
@click.option("--stop", is_flag=True, help="Drop the judge's queued videos, whichever process works on them.")
def command(**flags: Any) -> None:
    """Judge the imported videos with a VLM (PAWEval).

    Run it again to resume: only videos with no verdict are paid for. Exits 1 if some got none.
    """
    open_home()
    from pawannot.cli.judging import judge_videos

    judge_videos(**flags)
