"""95% intervals for rates and means, and the seeding of every random draw."""

import math
import statistics
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np

from evaluation.seeds import derived_seed
from evaluation.undefined import Number, Undefined

Z_95 = 1.959964
RESAMPLES = 2000

Key = TypeVar("Key")


class Interval(NamedTuple):
    low: float
    high: float


def random_stream(seed: int, *names: str) -> np.random.Generator:
    """A stream of its own for each thing drawn, so that adding a run or a scene moves no other's numbers."""
    return np.random.default_rng(derived_seed(seed, *names))


@dataclass(frozen=True)
class Rate:
    """Matches among videos."""

    videos: int
    matches: int

    @property
    def percent(self) -> Number:
        return 100 * self.matches / self.videos if self.videos else Undefined("no video qualifies")

    @property
    def interval(self) -> Interval | Undefined:
        """Wilson's score interval, in percent."""
        if not self.videos:
            return Undefined("no video qualifies")
        n, z2 = self.videos, Z_95**2
        centre = (self.matches + z2 / 2) / (n + z2)
        reach = Z_95 * math.sqrt(self.matches * (n - self.matches) / n + z2 / 4) / (n + z2)
        low = 0.0 if self.matches == 0 else 100 * (centre - reach)
        return Interval(low, 100.0 if self.matches == n else 100 * (centre + reach))


@dataclass(frozen=True)
class MeanDifference:
    pairs: int
    mean: Number
    interval: Interval | Undefined


def mean_difference(differences: Collection[float]) -> MeanDifference:
    """The mean of paired differences, with Student's t-interval."""
    # Late, because SciPy is slow to import and scoring alone does not need it.
    from scipy.special import stdtrit

    pairs = len(differences)
    if not pairs:
        nothing = Undefined("no cell passes on both sides")
        return MeanDifference(0, nothing, nothing)
    mean = statistics.fmean(differences)
    if pairs == 1:
        return MeanDifference(1, mean, Undefined("one pair has no spread"))
    spread = math.sqrt(math.fsum((difference - mean) ** 2 for difference in differences) / (pairs - 1))
    if spread < 1e-9:
        return MeanDifference(pairs, mean, Undefined("every pair differs by the same amount"))
    reach = float(stdtrit(pairs - 1, 0.975)) * spread / math.sqrt(pairs)
    return MeanDifference(pairs, mean, Interval(mean - reach, mean + reach))


def paired_difference(first: Mapping[Key, float], second: Mapping[Key, float]) -> MeanDifference:
    """First minus second, over the scenes or cells that both have a score for."""
    return mean_difference([score - second[key] for key, score in first.items() if key in second])
