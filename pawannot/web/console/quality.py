"""How annotators do, and choosing the practice and gold clips that test them."""

from django.db.models import Count, Exists, OuterRef, Q
from django.http import HttpRequest

from pawannot.annotation.candidates import candidate_clips
from pawannot.annotation.models import KnownClip, Task
from pawannot.reports.annotators import annotator_quality
from pawannot.web.console.data import player
from pawannot.web.console.pages import Context, chosen, page, paged
from pawannot.web.console.studies import study_by_id

MEASURES = {
    "votes": "Votes",
    "gold_accuracy": "Gold accuracy",
    "agreement": "Agreement with the rest",
    "median_seconds": "Median time a clip",
}


@page("annotators")
def annotators(request: HttpRequest, pk: int) -> Context:
    study = study_by_id(pk)
    order = request.GET.get("order", "")
    people = annotator_quality(study)
    if order in MEASURES:
        # Lowest first, which is where trouble shows, and those not yet measured last.
        people.sort(key=lambda person: (getattr(person, order) is None, getattr(person, order)))
    return {
        "study": study,
        "view": "annotators",
        "page": paged(request, people),
        "measures": MEASURES,
        "order": order,
    }


@page("known_clips")
def known_clips(request: HttpRequest, pk: int) -> Context:
    study = study_by_id(pk)
    clips = study.known_clips.select_related("rollout__scene", "rollout__run")
    listed = clips.annotate(is_given=Exists(Task.objects.filter(known_clip=OuterRef("id"))))
    return {
        "study": study,
        "view": "known-clips",
        "page": paged(request, listed.order_by("-kind", "rollout__scene__position", "id")),
        "counts": clips.aggregate(
            practice=Count("id", filter=Q(kind=KnownClip.Kind.PRACTICE)),
            gold=Count("id", filter=Q(kind=KnownClip.Kind.GOLD)),
            gold_scenes=Count("rollout__scene", filter=Q(kind=KnownClip.Kind.GOLD), distinct=True),
        ),
        "scene_count": study.benchmark.scenes.count(),
    }


@page("known_clip")
def choose_clip(request: HttpRequest, pk: int) -> Context:
    """One of a scene's candidates, or a clip that was chosen earlier."""
    study = study_by_id(pk)
    if clip := chosen(request, "clip", study.known_clips.all()):
        return {"study": study, "clip": clip, "scene": clip.rollout.scene, **player(clip.rollout)}
    known = Count("rollouts__known_clips", filter=Q(rollouts__known_clips__study=study))
    scenes = study.benchmark.scenes.order_by("position")
    scene = chosen(request, "scene", scenes) or scenes[0]
    candidates = paged(request, candidate_clips(study, scene), size=1)
    return {
        "study": study,
        "scenes": scenes.values("id", "name", "title").annotate(known=known),
        "scene": scene,
        "page": candidates,
        **(player(candidates[0]) if candidates else {}),
        "is_in_study": candidates and study.panels.filter(rollout=candidates[0]).exists(),
    }
