"""Every intervention's result for one report. Each is computed when first asked for, and once."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from evaluation.exhibits.figure import Drawing
from evaluation.exhibits.table import Table
from evaluation.interventions import document, figures, tables, training_figure
from evaluation.interventions.comparison import Comparison, compare_conditions
from evaluation.interventions.controls import Control, ControlResult, control_results
from evaluation.interventions.following import Following, following_rates
from evaluation.interventions.training import Training, TrainingCurve, training_curves
from evaluation.report import Report


def in_order(run: str) -> str:
    """A sort key that puts lora-20 before lora-100."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(9), run)


@dataclass(eq=False)
class Interventions:
    report: Report
    # A tidy table whose `answer` is each rollout's target.
    targets: pd.DataFrame
    control_pairs: Sequence[Control]
    # By run.
    trainings: Mapping[str, Training]

    def __bool__(self) -> bool:
        return bool(self.comparisons or self.following or self.controls or self.curves)

    @cached_property
    def comparisons(self) -> list[Comparison]:
        return compare_conditions(
            sorted(self.report.scores, key=lambda score: (not score.full, in_order(score.run))),
            self.report.seed,
        )

    @cached_property
    def following(self) -> list[Following]:
        report = self.report
        if self.targets.empty or not report.has_judge:
            return []
        return following_rates(report.benchmark, self.targets, report.verdicts)

    @cached_property
    def controls(self) -> dict[Control, list[ControlResult]]:
        """The pairs that some run has tried."""
        cells = sorted(self.report.cells, key=lambda cell: in_order(cell.run))
        results = {pair: control_results(pair, cells, self.report.seed) for pair in self.control_pairs}
        return {pair: own for pair, own in results.items() if own}

    @cached_property
    def curves(self) -> list[TrainingCurve]:
        return training_curves(self.report.cells, self.trainings)

    @property
    def control_results(self) -> list[ControlResult]:
        return [result for results in self.controls.values() for result in results]

    def document(self) -> dict[str, Any]:
        """The keys that report.json gains."""
        return {
            "following": {each.run: each.rate.percent for each in self.following},
            "comparisons": list(map(document.comparison, self.comparisons)),
            "controls": list(map(document.control, self.control_results)),
            "training": list(map(document.curve, self.curves)),
        }

    def tables(self) -> list[Table]:
        made = [
            *tables.comparisons(self.comparisons),
            tables.following(self.following),
            tables.controls(self.control_results),
            tables.training(self.curves),
        ]
        return [table for table in made if table.rows]

    def figures(self) -> list[Drawing]:
        made = [
            figures.conditions(self.comparisons),
            figures.controls(self.controls),
            training_figure.training(self.curves),
        ]
        return [drawing for drawing in made if drawing]
