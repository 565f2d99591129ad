"""Budget curves: the exact expected score of k of a cell's rollouts, drawn without replacement."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from evaluation.cells import Cell
from evaluation.coding import Floats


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
        left = rollouts - np.arange(rollouts)
        # A label stays unseen while every draw so far has missed it.
        unseen = np.cumprod(np.clip(1 - np.array(counts)[:, None] / left, 0, None), axis=1)
        return np.asarray(100 * (1 - unseen.mean(axis=0)))
    # First the expected TVD of m outcomes, label by label; then how many outcomes k rollouts hold.
    outcomes = np.arange(1, readable + 1)[:, None]
    tvd_of_outcomes = 50 * sum(
        (_hypergeometric(readable, count) * abs(np.arange(count + 1) / outcomes - share)).sum(axis=1)
        for count, share in zip(counts, reference, strict=True)
    )
    with_an_outcome = _hypergeometric(rollouts, readable)[:, 1:]
    return np.asarray((with_an_outcome * tvd_of_outcomes).sum(axis=1) / with_an_outcome.sum(axis=1))


def _hypergeometric(total: int, marked: int) -> Floats:
    """The chance of x marked among k drawn, with rows for k = 1 to `total` and columns for x from 0."""
    log_factorial = np.append(0, np.cumsum(np.log(np.arange(1, total + 1))))

    def log_ways(n: int) -> Floats:
        return np.asarray(log_factorial[n] - log_factorial[: n + 1] - log_factorial[n::-1])

    drawn = np.arange(1, total + 1)[:, None]
    unmarked = drawn - np.arange(marked + 1)
    # Index -1 stands for every number of unmarked draws that cannot happen.
    unmarked[(unmarked < 0) | (unmarked > total - marked)] = -1
    ways_unmarked = np.append(log_ways(total - marked), -np.inf)[unmarked]
    return np.asarray(np.exp(log_ways(marked) + ways_unmarked - log_ways(total)[drawn]))
