"""Opening a batch, pausing and closing it, and changing who works on it."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from evaluation.problems import Conflict, Refusal
from pawannot.accounts import audit
from pawannot.accounts.models import Role, User
from pawannot.annotation.clips import request_clips
from pawannot.annotation.models import Batch, Member, Panel, Seat, Study, Task
from pawannot.annotation.seats import lock_study, release_tasks
from pawannot.bulk import chunks, insert_rows
from pawannot.checks import check_range


def unbatched_panels(study: Study) -> QuerySet[Panel]:
    """Those that have a video, are in no batch and still need votes."""
    seats = Seat.objects.filter(panel=OuterRef("id"))
    needs_votes = ~Exists(seats) | Exists(seats.filter(annotator=None))
    return study.panels.filter(needs_votes, batch=None, rollout__video__isnull=False)


@transaction.atomic
def create_batch(
    *, study: Study, annotators: Sequence[User], size: int | None = None, actor: User | None
) -> Batch:
    """Open a batch of `size` unbatched videos, or of all. Its clips are prepared by `clip` jobs."""
    check_range("The batch's size", size, 1)
    check_annotators(annotators)
    lock_study(study.id)
    panel_ids = list(unbatched_panels(study).order_by("id").values_list("id", flat=True)[:size])
    if not panel_ids:
        raise Conflict(f"Every video of {study.name} that still needs votes is already in a batch.")
    batch = Batch.objects.create(study=study, number=study.batches.count() + 1, size=len(panel_ids))
    Member.objects.bulk_create(Member(batch=batch, annotator=user) for user in dict.fromkeys(annotators))
    for chunk in chunks(panel_ids):
        Panel.objects.filter(id__in=chunk).update(batch=batch)
    add_seats(batch)
    unqueued = Seat.objects.filter(batch=batch, place=None, answer="")
    request_clips(batch.id, Panel.objects.filter(id__in=unqueued.values("panel")))
    audit.record(actor, f"Opened {batch}: {batch.size:,} videos for {names_of(annotators)}")
    return batch


def add_seats(batch: Batch) -> None:
    """Those whose clip is ready are written straight into the queue, which spares writing them twice."""
    # A panel with imported votes has its seats already.
    seats = Seat.objects.filter(panel__batch=batch)
    seats.update(batch=batch)
    seated = set(seats.values_list("panel_id", flat=True))
    panels = batch.panels.order_by("id").values_list("id", "rollout__video__playback")
    places = {id_: id_ if playback else None for id_, playback in panels if id_ not in seated}
    size = batch.study.panel_size
    insert_rows(
        Seat,
        ["panel_id", "number", "panel_size", "batch_id", "place"],
        (
            (id_, number, size, batch.id, place)
            for id_, place in places.items()
            for number in range(1, size + 1)
        ),
    )
    batch.queue_end = max(places, default=0)
    batch.save(update_fields=["queue_end"])


@transaction.atomic
def set_state(*, batch: Batch, state: str, actor: User | None) -> None:
    """Only an open batch hands out clips. Votes for clips already handed out are always taken."""
    verbs: dict[str, str] = {
        Batch.State.OPEN: "Reopened",
        Batch.State.PAUSED: "Paused",
        Batch.State.CLOSED: "Closed",
    }
    if state not in verbs:
        raise Refusal(f"A batch's state is one of {', '.join(verbs)}.")
    lock_study(batch.study_id)
    batch.state = state
    if Batch.objects.filter(id=batch.id).exclude(state=state).update(state=state):
        release_tasks(batch.study_id, Task.objects.filter(member__batch=batch))
        audit.record(actor, f"{verbs[state]} {batch}")


@transaction.atomic
def change_members(
    *, batch: Batch, add: Sequence[User] = (), remove: Sequence[User] = (), actor: User | None
) -> None:
    """Those removed get no more clips; the votes that they cast still count."""
    lock_study(batch.study_id)
    members = batch.members.select_related("annotator")
    current = {member.annotator for member in members.exclude(standing=Member.Standing.REMOVED)}
    added = [user for user in dict.fromkeys(add) if user not in current and user not in remove]
    removed = [user for user in dict.fromkeys(remove) if user in current]
    check_annotators(added)
    if added:
        Member.objects.bulk_create(
            [Member(batch=batch, annotator=user) for user in added], ignore_conflicts=True
        )
        members.filter(annotator__in=added).update(standing=Member.Standing.NEW)
        audit.record(actor, f"Added {names_of(added)} to {batch}")
    if removed:
        members.filter(annotator__in=removed).update(standing=Member.Standing.REMOVED)
        release_tasks(batch.study_id, Task.objects.filter(member__batch=batch, member__annotator__in=removed))
        audit.record(actor, f"Removed {names_of(removed)} from {batch}")


def check_annotators(users: Sequence[User]) -> None:
    if others := [user for user in users if user.role != Role.ANNOTATOR or not user.is_active]:
        raise Refusal(f"Only active annotator accounts can label, which rules out {names_of(others)}.")


def names_of(users: Sequence[User]) -> str:
    return ", ".join(user.name for user in users) or "nobody yet"
