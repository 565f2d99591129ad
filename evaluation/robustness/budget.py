"""Budget curves: the exact expected score of k of a cell's rollouts, drawn without replacement."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from evaluation.cells import Cell
from evaluation.coding import Floats

# A curve stops here, however many rollouts there are to draw from: its cost grows with k squared.
LONGEST_CURVE = 1000


def budget_curve(cells: Sequence[Cell]) -> list[float]:
    """The mean curve of the cells, for k = 1 to as many answered rollouts as every one of them has."""
    curves = [_cell_curve(cell.counts, cell.no_outcome, cell.scene.reference) for cell in cells]
    if not curves:
        return []
    reach = min(map(len, curves))
    return list(np.mean([curve[:reach] for curve in curves], axis=0).tolist())


@lru_cache(maxsize=8192)
def _cell_curve(counts: tuple[int, ...], no_outcome: int, reference: tuple[float, ...] | None) -> Floats:
    readable = sum(counts)
    rollouts = readable + no_outcome
    if reference is None:
        left = rollouts - np.arange(min(rollouts, LONGEST_CURVE))
        # A label stays unseen while every draw so far has missed it.
        unseen = np.cumprod(np.clip(1 - np.array(counts)[:, None] / left, 0, None), axis=1)
        return np.asarray(100 * (1 - unseen.mean(axis=0)))
    # First the expected TVD of m outcomes, label by label; then how many outcomes k rollouts hold.
    tvd_of_outcomes = np.zeros(min(readable, LONGEST_CURVE))
    for count, share in zip(counts, reference, strict=True):
        chances = _hypergeometric(readable, count)
        outcomes, with_label = np.arange(1, len(chances) + 1)[:, None], np.arange(chances.shape[1])
        tvd_of_outcomes += 50 * (chances * abs(with_label / outcomes - share)).sum(axis=1)
    with_an_outcome = _hypergeometric(rollouts, readable)[:, 1:]
    return np.asarray((with_an_outcome * tvd_of_outcomes).sum(axis=1) / with_an_outcome.sum(axis=1))


def _hypergeometric(total: int, marked: int) -> Floats:
    """The chance of x marked among k drawn, with rows for k from 1 and columns for x from 0."""
    log_factorial = np.append(0, np.cumsum(np.log(np.arange(1, total + 1))))

    def log_ways(n: int) -> Floats:
        return np.asarray(log_factorial[n] - log_factorial[: n + 1] - log_factorial[n::-1])

    drawn = np.arange(1, min(total, LONGEST_CURVE) + 1)[:, None]
    hits = np.arange(min(marked, LONGEST_CURVE) + 1)
    misses = drawn - hits
    # Index -1 stands for every number of misses that cannot happen.
    misses[(misses < 0) | (misses > total - marked)] = -1
    ways_to_miss = np.append(log_ways(total - marked), -np.inf)[misses]
    return np.asarray(np.exp(log_ways(marked)[hits] + ways_to_miss - log_ways(total)[drawn]))
