"""Getting a batch's clips ready to play, and parking those that will not."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet

from evaluation.video.isolation import WORKERS
from pawannot.accounts import audit
from pawannot.accounts.models import User
from pawannot.annotation.models import Batch, Panel, Task
from pawannot.annotation.seats import lock_study, park, queue_free_seats
from pawannot.catalog.models import Video
from pawannot.catalog.playback import prepare_videos
from pawannot.jobs.models import JobKind
from pawannot.jobs.queue import Shift, enqueue

# Enough to keep the decoders busy, and few enough that labelling starts soon.
VIDEOS_PER_CLAIM = 8 * WORKERS


def request_clips(batch_id: int, panels: QuerySet[Panel]) -> None:
    """Queue the seats of the panels whose clips are ready, and add jobs for the rest."""
    rows = list(panels.order_by("id").values_list("id", "rollout__video_id", "rollout__video__playback"))
    queue_free_seats(batch_id, [panel_id for panel_id, _, playback in rows if playback])
    enqueue(JobKind.CLIP, batch_id, dict.fromkeys(video_id for _, video_id, playback in rows if not playback))


def prepare_clips(shift: Shift) -> None:
    batch = Batch.objects.get(id=shift.group)
    while video_ids := shift.claim(VIDEOS_PER_CLAIM):
        errors = prepare_videos(Video.objects.filter(id__in=video_ids))
        with transaction.atomic():
            lock_study(batch.study_id)
            finished = [video_id for video_id in video_ids if shift.finish(video_id)]
            # Found from the video's side: a filter on the batch would walk all of its panels.
            panels = Panel.objects.filter(rollout__video__in=finished)
            ready = []
            for panel_id, batch_id, video_id in panels.values_list("id", "batch_id", "rollout__video_id"):
                if batch_id == batch.id and video_id in errors:
                    park(batch.study_id, panel_id, f"The clip could not be prepared: {errors[video_id]}")
                elif batch_id == batch.id:
                    ready.append(panel_id)
            queue_free_seats(batch.id, ready)


@transaction.atomic
def retry_parked(*, batch: Batch, panel_ids: Sequence[int] | None = None, actor: User | None) -> int:
    """Hand these clips out again, to those who reported them too. By default, all of the parked ones."""
    lock_study(batch.study_id)
    panels = (
        batch.panels.exclude(parked_because="")
        if panel_ids is None
        else batch.panels.filter(id__in=panel_ids)
    )
    retried = Panel.objects.filter(id__in=list(panels.values_list("id", flat=True)))
    count = retried.update(parked_because="")
    Task.objects.filter(panel__in=retried).update(problem="")
    request_clips(batch.id, retried)
    audit.record(actor, f"Put {count:,} parked or reported clips of {batch} back in its queue")
    return count
