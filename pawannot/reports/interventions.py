"""From the database to the interventions' results."""

from functools import cached_property
from typing import Any

from evaluation.interventions.controls import Control
from evaluation.interventions.results import Interventions
from evaluation.interventions.training import Training
from evaluation.report import Report
from pawannot.catalog import models
from pawannot.reports.choices import Choice
from pawannot.reports.sections.interventions import interventions_section
from pawannot.reports.tables import rollout_table


class ShownInterventions(Interventions):
    @cached_property
    def section(self) -> dict[str, Any]:
        """What the templates draw, on the page and in report.html."""
        return interventions_section(self)


def interventions_of(choice: Choice, report: Report) -> ShownInterventions:
    benchmark, scenes = choice.benchmark, report.benchmark.scenes
    aimed = models.Rollout.objects.filter(run__benchmark=benchmark).exclude(target="")
    targets = aimed.values_list("id", "run_id", "scene_id", "repeat_index", "target")
    pairs = models.Control.objects.filter(base__benchmark=benchmark).order_by(
        "base__position", "variant__position"
    )
    tuned = benchmark.runs.values_list("name", "training_outcome", "training_share")
    return ShownInterventions(
        report,
        rollout_table(benchmark, targets, ["answer"]),
        [
            Control(scenes[base], scenes[variant], causal=kind == models.Control.Kind.CAUSAL)
            for base, variant, kind in pairs.values_list("base__name", "variant__name", "kind")
        ],
        {run: Training(outcome, share) for run, outcome, share in tuned if share is not None},
    )
