import time
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path
from typing import Any

import click

from evaluation.problems import Refusal
from pawannot.cli.options import EXISTING_FILE, OUTPUT_FOLDER, seed_option, tell
from pawannot.cli.sources import open_source, scenes_option, source_option

SECONDS_BETWEEN_LINES = 5


@click.command("generate")
@click.option("--plan", type=EXISTING_FILE, required=True, help="Written by `pawannot plan`.")
@click.option("--generator", metavar="MODULE:FUNCTION", required=True, help="Or FILE.py:FUNCTION.")
@click.option("--output", type=OUTPUT_FOLDER, required=True, help="Gets <scene_id>/r000.mp4 and so on.")
@click.option(
    "--noise",
    type=click.Choice(["independent", "c2c"]),
    default="independent",
    show_default=True,
    help="c2c couples the noise of a scene's rollouts.",
)
@click.option("--fps", type=float, default=24, show_default=True, help="For a function that returns frames.")
@seed_option
@scenes_option
@source_option
def command(
    plan: Path, generator: str, output: Path, scenes: str, benchmark: str | None, **settings: Any
) -> None:
    """Call your own function once for each line of a plan.

    The function takes any of image, prompt, seed, noise and scene_id by keyword, and returns frames or
    a video file. Run the command again to resume, or once a GPU to share the work.
    """
    from evaluation.formats.plans import read_plan
    from evaluation.generation.generate import generate, missing_lines
    from evaluation.generation.generator import load_generator
    from evaluation.phrases import counted

    if not 1 <= settings["fps"] <= 240:
        raise Refusal("--fps must be from 1 to 240.")
    source = open_source(benchmark)
    chosen = source.narrowed(scenes).scenes
    lines = [line for line in read_plan(plan, source.benchmark) if line.scene_id in chosen]
    if not lines:
        raise Refusal(f"{plan} has no line for the scenes of --scenes.")
    # A generator may change the working directory.
    folder = output.resolve()
    made = generate(
        benchmark=source.benchmark,
        plan=lines,
        source_image=source.image,
        generator=load_generator(generator),
        output=folder,
        name=generator,
        on_video=progress_lines(len(missing_lines(folder, lines))),
        **settings,
    )
    left = len(missing_lines(folder, lines))
    others = " Another process is making the rest." if left else ""
    click.echo(
        f"Made {counted(made, 'video')}. {output} has {len(lines) - left:,} of {len(lines):,}.{others}"
    )


def progress_lines(total: int) -> Callable[[], None]:
    """Lines and no bar: generators draw bars of their own, and mostly run into a scheduler's log."""
    started = told = time.monotonic()
    done = 0

    def on_video() -> None:
        nonlocal done, told
        done, now = done + 1, time.monotonic()
        if now - told >= SECONDS_BETWEEN_LINES:
            told, left = now, timedelta(seconds=round((now - started) / done * max(total - done, 0)))
            tell(f"{done:,}/{total:,} videos, {left} left")

    return on_video
