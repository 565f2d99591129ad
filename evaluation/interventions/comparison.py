"""A condition against its base run, both ways."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from evaluation.benchmark import Track
from evaluation.cells import passing_scores
from evaluation.intervals import Interval, MeanDifference, paired_difference
from evaluation.metrics import TrackScore
from evaluation.robustness.rerun import rerun_interval
from evaluation.run_names import condition_of, model_of
from evaluation.undefined import Number, Undefined

NO_BASE = Undefined("there is no base run")


@dataclass(frozen=True)
class Standing:
    """A run's track score, over the scenes that it passes."""

    average: Number
    # For the score of a rerun.
    interval: Interval | Undefined
    spr: Number


@dataclass(frozen=True)
class Comparison:
    """On one track. Differences are the condition's score minus the base run's."""

    condition: TrackScore
    # None where the model has no run without a condition, as for a VLM's sampled futures.
    base: TrackScore | None
    seed: int = 0

    @cached_property
    def before(self) -> Standing:
        return standing(self.base, self.seed) if self.base else Standing(NO_BASE, NO_BASE, NO_BASE)

    @cached_property
    def after(self) -> Standing:
        return standing(self.condition, self.seed)

    @property
    def own_scenes(self) -> Number:
        """The paper's way: each run is averaged over the scenes that it passes, which may not be the same."""
        before, after = self.before.average, self.after.average
        if isinstance(before, Undefined):
            return before
        return after if isinstance(after, Undefined) else after - before

    @cached_property
    def paired(self) -> MeanDifference:
        """Over the scenes that both pass."""
        if self.base is None:
            return MeanDifference(0, NO_BASE, NO_BASE)
        # Pairing only the cells that happen to be finished would look like a final result.
        shared = {cell.scene.scene_id for cell in self.condition.cells}
        shared &= {cell.scene.scene_id for cell in self.base.cells}
        for score in (self.condition, self.base):
            if any(cell.scene.scene_id in shared for cell in score.blocked):
                gap = Undefined(f"some rollouts of {score.run} have no answer")
                return MeanDifference(0, gap, gap)
        return paired_difference(passing_scores(self.condition.cells), passing_scores(self.base.cells))

    @property
    def improved(self) -> bool | None:
        """None unless the paired interval leaves out zero."""
        interval = self.paired.interval
        if isinstance(interval, Undefined) or interval.low <= 0 <= interval.high:
            return None
        return (interval.high < 0) == (self.condition.track == Track.CALIBRATION)


def standing(score: TrackScore, seed: int) -> Standing:
    calibration = score.track == Track.CALIBRATION
    interval = rerun_interval(score, seed) if calibration else Undefined("Coverage has no interval")
    return Standing(score.average, interval, score.spr)


def compare_conditions(scores: Sequence[TrackScore], seed: int = 0) -> list[Comparison]:
    by_run = {(score.run, score.track): score for score in scores}
    return [
        Comparison(score, by_run.get((model_of(score.run), score.track)), seed)
        for score in scores
        if condition_of(score.run)
    ]
