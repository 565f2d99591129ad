"""A cell, which is one run's rollouts of one scene, and its score."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, lru_cache

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from evaluation import coding
from evaluation.benchmark import Benchmark, Scene
from evaluation.undefined import Number, Undefined

# Each run's name, with the scenes that it is declared for. None: all of them.
Runs = Mapping[str, Collection[str] | None]

# The released evaluator rounds every metric to this many decimals, cells before their average.
DECIMALS = 12


class Status(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    BLOCKED = "blocked"


def tvd(counts: ArrayLike, reference: Sequence[float]) -> coding.Floats:
    """Total variation distance from the reference, in percent, of counts along the last axis.

    >>> round(float(tvd([35, 15], [0.5, 0.5])), 9)
    20.0
    """
    by_label = np.moveaxis(np.asarray(counts), -1, 0)
    total = by_label.sum(axis=0)
    gaps = (abs(count / total - share) for count, share in zip(by_label, reference, strict=True))
    return np.asarray(0.5 * sum(gaps) * 100)


@dataclass(frozen=True)
class Cell:
    run: str
    scene: Scene
    # Rollouts with each outcome, in the order of the scene's labels.
    counts: tuple[int, ...]
    no_outcome: int
    # K, and the outcomes needed to pass.
    rollouts: int
    min_readable: int

    @property
    def readable(self) -> int:
        return sum(self.counts)

    @property
    def missing(self) -> int:
        """Rollouts that are absent, unjudged or failed."""
        return self.rollouts - self.readable - self.no_outcome

    @cached_property
    def status(self) -> Status:
        if self.missing > 0:
            return Status.BLOCKED
        return Status.PASS if self.readable >= max(self.min_readable, 1) else Status.FAIL

    @property
    def passes(self) -> bool:
        return self.status is Status.PASS

    @cached_property
    def score(self) -> Number:
        """TVD on the calibration track and Coverage on the other, in percent."""
        if self.status is Status.BLOCKED:
            return Undefined(f"no answer yet for {self.missing} of {self.rollouts} rollouts")
        if self.status is Status.FAIL:
            return Undefined(f"fewer than {max(self.min_readable, 1)} rollouts have an outcome")
        return _score(self.counts, self.scene.reference)


@lru_cache(maxsize=16384)
def _score(counts: tuple[int, ...], reference: tuple[float, ...] | None) -> float:
    if reference is None:
        return round(sum(count > 0 for count in counts) / len(counts) * 100, DECIMALS)
    return round(float(tvd(counts, reference)), DECIMALS)


def count_cells(
    benchmark: Benchmark, answers: pd.DataFrame, runs: Runs | None = None, *, past_budget: bool = False
) -> list[Cell]:
    """Every cell, by run name and then in the benchmark's order, from a tidy table of one answer a rollout.

    `runs` defaults to those in the table, each on every scene. `past_budget` also counts indices from K up,
    which gives counts to draw from and no valid status or score.
    """
    runs = dict.fromkeys(answers["run"].unique()) if runs is None else runs
    names, scenes = sorted(runs), list(benchmark.scenes.values())
    table = answers if past_budget else coding.within_budget(benchmark, answers)
    coding.distinct_rollouts(coding.rollout_codes(benchmark, table)[0], table)
    # A run outside `runs` has position -1, so its group is negative and is not counted.
    groups = coding.positions(table["run"], names) * len(scenes) + coding.scene_codes(benchmark, table)
    codes = coding.answer_codes(benchmark, table)
    rows = iter(coding.count_answers(benchmark, groups, len(names) * len(scenes), codes).tolist())
    return [
        Cell(run, scene, tuple(row[: len(scene.labels)]), row[-1], benchmark.rollouts, benchmark.min_readable)
        for run in names
        for scene, row in zip(scenes, rows, strict=False)
        if (declared := runs[run]) is None or scene.scene_id in declared
    ]


def passing_scores(cells: Collection[Cell]) -> dict[str, float]:
    """The scores of one run's cells that pass, by scene id."""
    return {cell.scene.scene_id: cell.score for cell in cells if not isinstance(cell.score, Undefined)}
