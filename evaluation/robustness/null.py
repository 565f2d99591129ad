"""The matched null: the TVD of a perfectly calibrated generator with the same readable counts."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from evaluation.cells import Cell, tvd
from evaluation.coding import Floats
from evaluation.intervals import random_stream
from evaluation.metrics import TrackScore
from evaluation.undefined import Number, Undefined

SIMULATIONS = 5000


@dataclass(frozen=True)
class MatchedNull:
    observed: Number
    mean: Number
    p99: Number
    # The simulated averages, for drawing.
    draws: Floats = field(default_factory=lambda: np.empty(0), repr=False, compare=False)


def chance_tvd(readable: int, reference: Sequence[float]) -> float:
    """The exact mean TVD of `readable` draws from the reference, by de Moivre's mean absolute deviation."""
    deviation = 0.0
    for share in reference:
        above = math.floor(readable * share) + 1
        if 0 < share < 1 and above <= readable:
            ways = math.lgamma(readable + 1) - math.lgamma(above) - math.lgamma(readable - above + 1)
            powers = above * math.log(share) + (readable - above + 1) * math.log1p(-share)
            deviation += 2 * math.exp(ways + powers)
    return 50 * deviation / readable


def null_mean(cells: Sequence[Cell]) -> Number:
    """The null's mean over those of the cells that pass on the calibration track."""
    means = [chance_tvd(*design) for design in _designs(cells)]
    return statistics.fmean(means) if means else Undefined("no calibration scene passes")


def matched_null(scores: Sequence[TrackScore], seed: int = 0) -> MatchedNull:
    """Averaged over each run's passing scenes, then over the calibration scores that have an average."""
    observed, means, draws = [], [], []
    for score in scores:
        average, mean = score.average, null_mean(score.cells)
        if not isinstance(average, Undefined) and not isinstance(mean, Undefined):
            observed.append(average)
            means.append(mean)
            draws.append(_simulated_averages(score.run, _designs(score.cells), seed))
    if not observed:
        only = scores[0].average if len(scores) == 1 else None
        reason = only if isinstance(only, Undefined) else Undefined("no run has a calibration score")
        return MatchedNull(reason, reason, reason)
    averages = np.mean(draws, axis=0)
    p99 = float(np.quantile(averages, 0.99))
    return MatchedNull(statistics.fmean(observed), statistics.fmean(means), p99, averages)


Design = tuple[int, tuple[float, ...]]


def _designs(cells: Sequence[Cell]) -> tuple[Design, ...]:
    return tuple(
        (cell.readable, cell.scene.reference) for cell in cells if cell.passes and cell.scene.reference
    )


@lru_cache(maxsize=512)
def _simulated_averages(run: str, designs: tuple[Design, ...], seed: int) -> Floats:
    random = random_stream(seed, "null", run)
    scores = [
        tvd(random.multinomial(readable, np.divide(reference, sum(reference)), SIMULATIONS), reference)
        for readable, reference in designs
    ]
    return np.asarray(np.mean(scores, axis=0))
