"""TVD's interval. Its target is the expected score of a rerun at the same K, and not the true TVD."""

from functools import lru_cache

import numpy as np

from evaluation.benchmark import Track
from evaluation.cells import tvd
from evaluation.intervals import RESAMPLES, Interval, random_stream
from evaluation.metrics import TrackScore
from evaluation.undefined import Undefined

# With fewer, the interval falls short of its 95% near the gate. So no single cell has one.
LEAST_SCENES = 3


def rerun_interval(score: TrackScore, seed: int = 0) -> Interval | Undefined:
    """The track average, plus and minus 1.96 standard deviations of a within-cell bootstrap."""
    average = score.average
    if isinstance(average, Undefined):
        return average
    if score.track != Track.CALIBRATION:
        return Undefined("a bootstrap cannot draw a label that was never seen")
    if len(score.passing) < LEAST_SCENES:
        return Undefined(f"it takes {LEAST_SCENES} passing scenes")
    cells = tuple(((*cell.counts, cell.no_outcome), cell.scene.reference or ()) for cell in score.cells)
    spread = _bootstrap_spread(score.run, cells, max(score.cells[0].min_readable, 1), seed)
    if spread < 1e-9:
        return Undefined("every resample gives the same score")
    return Interval(max(average - 1.96 * spread, 0.0), min(average + 1.96 * spread, 100.0))


@lru_cache(maxsize=512)
def _bootstrap_spread(
    run: str, cells: tuple[tuple[tuple[int, ...], tuple[float, ...]], ...], min_readable: int, seed: int
) -> float:
    """All K rollouts are resampled and the gate applied again, because a rerun may pass other scenes."""
    random = random_stream(seed, "rerun", run)
    total, passing = np.zeros(RESAMPLES), np.zeros(RESAMPLES)
    for answers, reference in cells:
        # One more rollout, spread over the labels. Without it, a collapsed cell would seem to have no spread.
        weights = np.add(answers, [1 / len(reference)] * len(reference) + [0])
        counts = random.multinomial(sum(answers), weights / weights.sum(), RESAMPLES)[:, :-1]
        passes = counts.sum(axis=1) >= min_readable
        total[passes] += tvd(counts[passes], reference)
        passing += passes
    return float(np.std(total[passing > 0] / passing[passing > 0], ddof=1))
