"""How often each 95% interval holds its target, in simulation: `python -m benchmarks.coverage`.

Every interval is made by the product's own function. A trial in which that function gives no interval counts
in neither direction, and the table says how many gave one.
"""

import sys
import time
from collections.abc import Callable, Iterator
from functools import partial

import click
import numpy as np

from benchmarks import worlds
from benchmarks.worlds import Trial
from evaluation.benchmark import Track
from evaluation.intervals import Interval, random_stream

LEAST_COVERAGE = 92

World = Callable[[np.random.Generator], Iterator[Trial]]
CASES: dict[str, World] = {
    **{
        f"TVD: {kind}, {scenes} scenes, K = {rollouts}": partial(worlds.reruns, kind, scenes, rollouts)
        for scenes, rollouts in ((25, 50), (3, 20))
        for kind in worlds.GENERATORS
    },
    **{
        f"Agreement: {videos} videos at {rate:.0%}": partial(worlds.matches, videos, rate)
        for videos, rate in ((888, 0.81), (154, 0.77), (18, 0.81), (18, 0.95))
    },
    **{
        f"Alpha: {scenes} scenes of {videos} videos, skill {skill}": partial(
            worlds.studies, scenes, videos, skill
        )
        for scenes, videos in ((50, 25), (15, 20), (1, 300))
        for skill in (0.3, 0.75, 0.95)
    },
    **{
        f"Audit: {track}, {cells} cells": partial(worlds.audits, track, cells)
        for track in Track
        for cells in (20, 5)
    },
    **{
        f"Two runs: {track}, {scenes} scenes": partial(worlds.rivals, track, scenes)
        for track in Track
        for scenes in (25, 5)
    },
}


def coverage(name: str, trials: int, seed: int) -> tuple[int, int]:
    """The trials that gave an interval, and those whose interval held the target."""
    given = held = 0
    for _, (interval, target) in zip(range(trials), CASES[name](random_stream(seed, name)), strict=False):
        if isinstance(interval, Interval):
            given += 1
            held += interval.low <= target <= interval.high
    return given, held


@click.command()
@click.option("--trials", type=click.IntRange(1), default=1000, show_default=True)
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
@click.option("--only", default="", help="Only the cases whose name holds this.")
def command(trials: int, seed: int, only: str) -> None:
    """Fails if any interval holds its target less than 92% of the time."""
    click.echo(f"| Case | Intervals given, of {trials:,} | Held the target |\n| --- | --: | --: |")
    short = []
    for name in (name for name in CASES if only in name):
        given, held = coverage(name, trials, seed)
        click.echo(f"| {name} | {given:,} | {f'{held / given:.1%}' if given else 'N/A'} |")
        if 100 * held < LEAST_COVERAGE * given:
            short.append(name)
    click.echo(f"Took {time.process_time():.0f} s of CPU.", err=True)
    if short:
        sys.exit(f"Below {LEAST_COVERAGE}%: {'; '.join(short)}")


if __name__ == "__main__":
    command()
