"""How a score moves with the gate, and with the rollouts that the audit distrusts left out."""

from dataclasses import replace

import pandas as pd

from evaluation.answers import UNREADABLE
from evaluation.benchmark import Benchmark
from evaluation.metrics import TrackScore


def gates(benchmark: Benchmark) -> list[int]:
    """One outcome, a fifth to four fifths of K, and the benchmark's own gate."""
    fifths = (-(-benchmark.rollouts * n // 5) for n in range(1, 5))
    return sorted({1, *fifths, benchmark.min_readable})


def at_gate(score: TrackScore, min_readable: int) -> TrackScore:
    return replace(score, cells=tuple(replace(cell, min_readable=min_readable) for cell in score.cells))


def is_untrusted(verdicts: pd.DataFrame) -> "pd.Series[bool]":
    return (verdicts["trust"] == "UNTRUSTED") & verdicts["answer"].notna() & (verdicts["answer"] != "")


def without_untrusted(verdicts: pd.DataFrame) -> pd.DataFrame:
    """An untrusted rollout becomes one with no outcome: denominators never shrink, so its cell may fail."""
    return verdicts.assign(answer=verdicts["answer"].astype(object).mask(is_untrusted(verdicts), UNREADABLE))
