"""Naming lines at their ends, so that no reader has to tell colours apart."""

from collections.abc import Sequence

import numpy as np


def spread_apart(wanted: Sequence[float], gap: float, low: float, high: float) -> list[float]:
    """Places as near to `wanted` as can be, in the same order, `gap` apart and between `low` and `high`."""
    order = np.argsort(wanted, kind="stable")
    steps = gap * np.arange(len(wanted))
    # With the gaps taken out, the places only have to rise: neighbours that do not are pooled at their mean.
    pools: list[list[float]] = []
    for place in np.asarray(wanted, float)[order] - steps:
        pools.append([place])
        while len(pools) > 1 and np.mean(pools[-2]) > np.mean(pools[-1]):
            pools[-2:] = [pools[-2] + pools[-1]]
    pooled = [np.mean(pool) for pool in pools for _ in pool]
    places = np.empty(len(wanted))
    places[order] = np.clip(pooled, low, high - steps.max(initial=0)) + steps
    return list(places.tolist())
