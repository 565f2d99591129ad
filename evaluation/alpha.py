"""Krippendorff's alpha for nominal answers: for each scene, and within scenes overall."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import krippendorff
import numpy as np

from evaluation.coding import Floats, Integers
from evaluation.consensus import Panels
from evaluation.intervals import RESAMPLES, Interval, random_stream
from evaluation.undefined import Number, Undefined

NO_PAIRS = Undefined("no video has two votes")
ONE_ANSWER = Undefined("only one answer was ever given")

# `krippendorff` holds a square of answers for every video. Past this many numbers, the sums below stand in.
MOST_COINCIDENCES = 5_000_000
# With fewer videos for each scene, the interval fell short of its 95% in benchmarks/coverage.py.
LEAST_VIDEOS_A_SCENE = 10
LEAST_VIDEOS = 60


def observed_disagreement(votes: Floats, squares: Floats) -> Floats:
    """Each video's part of n Do, from its number of votes and its sum of squared counts."""
    return (votes**2 - squares) / (votes - 1)


def expected_disagreement(totals: Floats) -> Floats:
    """n De, from each answer's pairable votes along the last axis."""
    return observed_disagreement(totals.sum(axis=-1), (totals**2).sum(axis=-1))


@dataclass(frozen=True)
class SceneVotes:
    """A scene's videos with two votes or more. Equal votes make equal values, so results are remembered."""

    scene_id: str
    width: int
    packed_counts: bytes

    @property
    def counts(self) -> Integers:
        return np.frombuffer(self.packed_counts, np.int64).reshape(-1, self.width)


def _terms(counts: Integers) -> Floats:
    """For each video, its counts and then its observed disagreement: all that alpha needs, as sums."""
    values = counts.astype(np.float64)
    return np.column_stack([values, observed_disagreement(values.sum(axis=1), (values**2).sum(axis=1))])


def _disagreements(summed_terms: Floats) -> Floats:
    return np.array([summed_terms[..., -1], expected_disagreement(summed_terms[..., :-1])])


@lru_cache(maxsize=512)
def _scene_sums(scene: SceneVotes) -> tuple[float, float]:
    observed, expected = _disagreements(_terms(scene.counts).sum(axis=0))
    return float(observed), float(expected)


@lru_cache(maxsize=512)
def _scene_alpha(scene: SceneVotes) -> Number:
    counts = scene.counts[:, scene.counts.any(axis=0)]
    if counts.shape[1] == 1:
        return ONE_ANSWER
    if counts.size * counts.shape[1] > MOST_COINCIDENCES:
        observed, expected = _scene_sums(scene)
        return 1 - observed / expected
    return float(krippendorff.alpha(value_counts=counts, level_of_measurement="nominal"))


@lru_cache(maxsize=512)
def _resampled_sums(scene: SceneVotes, seed: int) -> Floats:
    """n Do and n De of each resample of the scene's videos."""
    # Videos with the same votes are interchangeable, so a resample is how often each pattern is drawn.
    counts = scene.counts[:, scene.counts.any(axis=0)]
    patterns, videos = np.unique(counts, axis=0, return_counts=True)
    random = random_stream(seed, "alpha", scene.scene_id)
    drawn = random.multinomial(len(counts), videos / len(counts), RESAMPLES)
    return _disagreements(drawn @ _terms(patterns))


@dataclass(frozen=True)
class Alpha:
    # Each scene of the study. None where no video has two votes.
    scenes: dict[str, SceneVotes | None]
    seed: int = 0

    @cached_property
    def by_scene(self) -> dict[str, Number]:
        return {name: _scene_alpha(scene) if scene else NO_PAIRS for name, scene in self.scenes.items()}

    @cached_property
    def within_scene(self) -> Number:
        """1 - sum(n Do) / sum(n De). Pooled vocabularies would count telling scenes apart as agreement."""
        if not self._pairable:
            return NO_PAIRS
        observed, expected = map(math.fsum, zip(*map(_scene_sums, self._pairable), strict=True))
        return 1 - observed / expected if expected else Undefined("each scene was only ever given one answer")

    @cached_property
    def interval(self) -> Interval | Undefined:
        """The basic bootstrap over videos within scenes. Reflecting undoes the resamples' low bias."""
        alpha = self.within_scene
        if isinstance(alpha, Undefined):
            return alpha
        needed = max(LEAST_VIDEOS, LEAST_VIDEOS_A_SCENE * len(self._pairable))
        if (videos := sum(len(scene.counts) for scene in self._pairable)) < needed:
            return Undefined(f"it takes {needed:,} videos with two votes or more, and there are {videos:,}")
        observed, expected = np.sum([_resampled_sums(scene, self.seed) for scene in self._pairable], axis=0)
        if not observed.any() or not expected.all():
            return Undefined("the votes vary too little to resample")
        low, high = np.quantile(1 - observed / expected, [0.025, 0.975])
        return Interval(float(2 * alpha - high), min(float(2 * alpha - low), 1.0))

    @property
    def _pairable(self) -> list[SceneVotes]:
        return [scene for scene in self.scenes.values() if scene]


def krippendorff_alpha(panels: Panels, seed: int = 0) -> Alpha:
    """Over every video with two votes or more, complete or not. Both no-outcome answers count as one."""
    pairable = panels.counts.sum(axis=1) >= 2
    scenes = {}
    for position, (scene_id, scene) in enumerate(panels.benchmark.scenes.items()):
        if (own := panels.scenes == position).any():
            counts = panels.counts[own & pairable][:, [*range(len(scene.labels)), -1]]
            scenes[scene_id] = (
                SceneVotes(scene_id, counts.shape[1], counts.tobytes()) if len(counts) else None
            )
    return Alpha(scenes, seed)
