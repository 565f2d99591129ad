"""The following rate: how often a rollout ends as its plan asked."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from evaluation import coding
from evaluation.benchmark import Benchmark
from evaluation.intervals import Rate


@dataclass(frozen=True)
class Following:
    """One run's rollouts with a target, by what became of them. Only the first kind follow."""

    run: str
    followed: int
    other_outcome: int
    no_outcome: int
    # Absent, unjudged or failed.
    missing: int

    @property
    def rate(self) -> Rate:
        return Rate(self.followed + self.other_outcome + self.no_outcome + self.missing, self.followed)


def following_rates(benchmark: Benchmark, targets: pd.DataFrame, answers: pd.DataFrame) -> list[Following]:
    """`targets` is a tidy table whose `answer` is the label that each rollout was planned to have."""
    targets = coding.within_budget(benchmark, targets)
    got = coding.codes_for(benchmark, targets, answers)
    kinds = np.select(
        [
            got == coding.NO_ANSWER_CODE,
            got == coding.NO_OUTCOME_CODE,
            got != coding.answer_codes(benchmark, targets),
        ],
        [3, 2, 1],
    )
    runs = sorted(targets["run"].unique())
    counts = np.bincount(coding.positions(targets["run"], runs) * 4 + kinds, minlength=len(runs) * 4)
    return [Following(run, *row) for run, row in zip(runs, counts.reshape(-1, 4).tolist(), strict=True)]
