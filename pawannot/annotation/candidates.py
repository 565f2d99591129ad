"""Videos that can still become a study's practice or gold clips."""

from django.db.models import Exists, OuterRef, QuerySet

from pawannot.annotation.models import Study, Task, Vote
from pawannot.catalog.models import Rollout, Scene


def candidate_clips(study: Study, scene: Scene) -> QuerySet[Rollout]:
    """Those that nobody in the study has met. First come those outside it, whose choice costs no panel."""
    panel = study.panels.filter(rollout=OuterRef("id"))
    met = Exists(Task.objects.filter(panel=OuterRef("id"))) | Exists(
        Vote.objects.filter(panel=OuterRef("id"))
    )
    # A study of whole cells can spare none of its own.
    needed = panel if study.sampling == Study.Sampling.CELLS else panel.filter(met)
    return (
        scene.rollouts.filter(~Exists(needed), video__isnull=False)
        .exclude(id__in=study.known_clips.values("rollout"))
        .select_related("run", "scene")
        .order_by(Exists(panel), "repeat_index", "run__name")
    )
