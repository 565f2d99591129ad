"""What tuned models generate, against the share of one outcome in what they were trained on."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from evaluation.benchmark import Scene
from evaluation.cells import Cell
from evaluation.intervals import Interval, Rate
from evaluation.run_names import condition_of, model_of
from evaluation.undefined import Number, Undefined


@dataclass(frozen=True)
class Training:
    outcome: str
    # That outcome's percentage of the training set.
    share: float


@dataclass(frozen=True)
class TrainingPoint:
    cell: Cell
    outcome: str
    # None for the base run, which was not tuned.
    training_share: float | None

    @property
    def generated_share(self) -> Number:
        return self.cell.score if isinstance(self.cell.score, Undefined) else self._rate.percent

    @property
    def interval(self) -> Interval | Undefined:
        return self.cell.score if isinstance(self.cell.score, Undefined) else self._rate.interval

    @property
    def tvd(self) -> Number:
        return self.cell.score if self.cell.scene.reference else Undefined("the scene has no reference")

    @property
    def _rate(self) -> Rate:
        return Rate(self.cell.readable, self.cell.counts[self.cell.scene.labels.index(self.outcome)])


@dataclass(frozen=True)
class TrainingCurve:
    # Empty for tuned runs that were named as models of their own.
    model: str
    outcome: str
    scene: Scene
    # By training share.
    points: tuple[TrainingPoint, ...]
    base: TrainingPoint | None

    @property
    def with_base(self) -> tuple[TrainingPoint, ...]:
        return (self.base, *self.points) if self.base else self.points

    @property
    def reference_share(self) -> float | None:
        reference = self.scene.reference
        return None if reference is None else 100 * reference[self.scene.labels.index(self.outcome)]


def training_curves(cells: Sequence[Cell], trainings: Mapping[str, Training]) -> list[TrainingCurve]:
    """One curve for each model, outcome and scene that has that outcome. `trainings` is by run."""
    by_run = {(cell.run, cell.scene.scene_id): cell for cell in cells}
    points = defaultdict(list)
    for cell in cells:
        if (training := trainings.get(cell.run)) and training.outcome in cell.scene.labels:
            model = model_of(cell.run) if condition_of(cell.run) else ""
            point = TrainingPoint(cell, training.outcome, training.share)
            points[model, training.outcome, cell.scene.scene_id].append(point)
    curves = []
    for (model, outcome, scene_id), own in points.items():
        base = by_run.get((model, scene_id))
        in_order = tuple(sorted(own, key=lambda point: point.training_share or 0))
        untuned = TrainingPoint(base, outcome, None) if base else None
        curves.append(TrainingCurve(model, outcome, own[0].cell.scene, in_order, untuned))
    return curves
