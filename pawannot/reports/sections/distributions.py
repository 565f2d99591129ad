"""A cell's outcomes against its reference, and a run's cells side by side."""

from dataclasses import dataclass
from typing import Any

from evaluation.cells import Cell
from evaluation.metrics import METRIC_NAMES
from evaluation.report import Report
from pawannot.reports.sections.leaderboard import standing


@dataclass(frozen=True)
class Share:
    label: str
    count: int
    # Percentages: of the rollouts that have an outcome, and of the reference.
    observed: float
    reference: float | None


@dataclass(frozen=True)
class Distribution:
    cell: Cell
    metric: str
    shares: list[Share]


def distribution(cell: Cell) -> Distribution:
    scene, readable = cell.scene, cell.readable or 1
    reference = [100 * share for share in scene.reference] if scene.reference else [None] * len(scene.labels)
    shares = [
        Share(label, count, 100 * count / readable, expected)
        for label, count, expected in zip(scene.labels, cell.counts, reference, strict=True)
    ]
    return Distribution(cell, METRIC_NAMES[scene.track], shares)


def run_section(report: Report, run: str) -> dict[str, Any]:
    tracks = [
        {
            "track": score.track.value,
            "metric": METRIC_NAMES[score.track],
            "standing": standing(report, score),
            "distributions": [distribution(cell) for cell in score.cells],
        }
        for score in report.scores
        if score.run == run
    ]
    return {"run": run, "tracks": tracks}
