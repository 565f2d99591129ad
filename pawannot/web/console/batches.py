"""A new batch, and one batch with its members."""

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from pawannot.accounts.models import Role, User
from pawannot.annotation.batches import unbatched_panels
from pawannot.annotation.models import Batch, Member, Study
from pawannot.api.admin.batches import crowd_link, progress_of
from pawannot.web.console.pages import Context, links_are_local, page, paged
from pawannot.web.console.studies import study_by_id


def available_annotators(study: Study) -> QuerySet[User]:
    """Crowd workers are left out: they come by a link, for one batch."""
    crowd = Member.objects.exclude(participant_id="").values("annotator")
    active = User.objects.filter(role=Role.ANNOTATOR, is_active=True).order_by("name")
    return active.exclude(id__in=crowd).exclude(exclusions__study=study)


@page("batch_new")
def new_batch(request: HttpRequest, pk: int) -> Context:
    study = study_by_id(pk)
    return {
        "study": study,
        "unbatched": unbatched_panels(study).count(),
        "annotators": available_annotators(study),
        "has_known_clips": study.known_clips.exists(),
    }


@page("batch")
def batch(request: HttpRequest, pk: int) -> Context:
    found = get_object_or_404(Batch.objects.select_related("study"), pk=pk)
    progress = progress_of(found)
    return {
        "study": found.study,
        "batch": progress,
        "page": paged(request, progress.members),
        "crowd": crowd_link(request, found),
        "links_are_local": links_are_local(request),
        "annotators": available_annotators(found.study).exclude(id__in=found.members.values("annotator")),
    }
