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
MOST_VIDEOS_DRAWN_SINGLY = 1000
# With fewer videos, the interval falls short of its 95% where alpha is low.
LEAST_VIDEOS_A_SCENE = 20
LEAST_VIDEOS = 300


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
    counts = scene.counts[:, scene.counts.any(axis=0)]
    random = random_stream(seed, "alpha", scene.scene_id)
    if len(counts) > MOST_VIDEOS_DRAWN_SINGLY:
        # Videos with the same votes are interchangeable, so a resample is how often each pattern is drawn.
        patterns, videos = np.unique(counts, axis=0, return_counts=True)
        return _disagreements(
            random.multinomial(len(counts), videos / len(counts), RESAMPLES) @ _terms(patterns)
        )
    # Drawing is the slow part, so scenes of one size share their draws. Each takes them in an order of its
    # own, which leaves the scenes of any one resample independent.
    times_drawn = _times_drawn(len(counts), seed)
    # In blocks too small for BLAS to start threads on, which cost more here than they save.
    sums = times_drawn.reshape(-1, 20, len(counts)) @ _terms(counts[np.lexsort(counts.T)])
    return _disagreements(random.permutation(sums.reshape(RESAMPLES, -1)))


@lru_cache(maxsize=4)
def _times_drawn(videos: int, seed: int) -> Floats:
    """How often each resample (a row) draws each video."""
    drawn = random_stream(seed, "videos", str(videos)).integers(0, videos, (RESAMPLES, videos), np.uint16)
    places = drawn + videos * np.arange(RESAMPLES)[:, None]
    return np.bincount(places.ravel(), minlength=places.size).reshape(places.shape).astype(np.float64)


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
        errors = 1 - observed / expected - self._alpha_of_the_resampled
        # Resampling within scenes loses one video's worth of variance in each.
        widening = math.sqrt(videos / (videos - len(self._pairable)))
        low, high = np.quantile(errors.mean() + widening * (errors - errors.mean()), [0.025, 0.975])
        return Interval(float(alpha - high), min(float(alpha - low), 1.0))

    @property
    def _alpha_of_the_resampled(self) -> float:
        """The true alpha of the endless population that resamples come from: De without its n / (n - 1).

        Errors are measured from this. From the estimate itself they over-correct where alpha is low.
        """
        sums = [(*_scene_sums(scene), int(scene.counts.sum())) for scene in self._pairable]
        expected = math.fsum(expected * (votes - 1) / votes for _, expected, votes in sums)
        return 1 - math.fsum(observed for observed, _, _ in sums) / expected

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
