"""How seats are freed, filled by late votes and queued.

Every change to a study's seats happens under `lock_study`, and leaves two things true:
a panel never has both a free seat and a vote that could fill it, and all of a panel's
free seats share one place in the queue.
"""

from collections import defaultdict
from collections.abc import Sequence

from django.db import connection
from django.db.models import Exists, F, OuterRef, QuerySet

from pawannot import sql
from pawannot.annotation.models import Batch, Exclusion, Panel, Seat, Task, Vote
from pawannot.bulk import chunks


def lock_study(*study_ids: int) -> None:
    """Call first in a transaction; the lock lasts until it ends. On SQLite the transaction is the lock."""
    if connection.features.has_select_for_update:
        for study_id in sorted(study_ids):
            sql.select("SELECT 1 FROM annotation_study WHERE id = %(id)s FOR NO KEY UPDATE", id=study_id)


def queue_free_seats(batch_id: int, panel_ids: Sequence[int]) -> None:
    """Put the free seats of playable panels at the back of the queue, past every member's cursor."""
    for chunk in chunks(sorted(panel_ids)):
        batch = Batch.objects.filter(id=batch_id)
        # Panels are made in labelling order, so their ids give the places.
        offset = batch.values_list("queue_end", flat=True).get() + 1 - chunk[0]
        playable = Panel.objects.filter(id__in=chunk, parked_because="", rollout__video__playback__gt="")
        Seat.objects.filter(panel__in=playable, annotator=None).update(place=F("panel_id") + offset)
        batch.update(queue_end=chunk[-1] + offset)


def seat_surplus_votes(study_id: int, panel_ids: Sequence[int]) -> None:
    """Give free seats to votes that hold none, earliest first."""
    for chunk in chunks(panel_ids):
        surplus = (
            Vote.objects.filter(panel_id__in=chunk)
            .exclude(Exists(Seat.objects.filter(panel=OuterRef("panel"), annotator=OuterRef("annotator"))))
            .exclude(annotator__in=Exclusion.objects.filter(study_id=study_id).values("annotator"))
        )
        rows = surplus.order_by("id").values_list("panel_id", "annotator_id", "answer")
        # A revision replaces the answer and keeps the first vote's turn.
        answers = {(panel_id, annotator_id): answer for panel_id, annotator_id, answer in rows}
        if not answers:
            continue
        free_seats = defaultdict(list)
        free = Seat.objects.filter(panel_id__in=chunk, annotator=None).order_by("-number")
        for panel_id, seat_id in free.values_list("panel_id", "id"):
            free_seats[panel_id].append(seat_id)
        filled = defaultdict(list)
        for (panel_id, annotator_id), answer in answers.items():
            if free_seats[panel_id]:
                filled[annotator_id, answer].append(free_seats[panel_id].pop())
        for (annotator_id, answer), seat_ids in filled.items():
            Seat.objects.filter(id__in=seat_ids).update(annotator_id=annotator_id, answer=answer, place=None)


def free_seats(study_id: int, seats: QuerySet[Seat]) -> None:
    """Empty these seats, for surplus votes first and then for the queue."""
    for chunk in chunks(list(seats.order_by("panel_id").values_list("id", "batch_id", "panel_id"))):
        Seat.objects.filter(id__in=[seat_id for seat_id, _, _ in chunk]).update(annotator=None, answer="")
        panels_by_batch = defaultdict(list)
        for _, batch_id, panel_id in chunk:
            panels_by_batch[batch_id].append(panel_id)
        for batch_id, panel_ids in panels_by_batch.items():
            seat_surplus_votes(study_id, panel_ids)
            if batch_id is not None:
                queue_free_seats(batch_id, panel_ids)


def release_tasks(study_id: int, tasks: QuerySet[Task]) -> None:
    """End the leases of those of these tasks that are held. Their votes can still arrive, as late ones."""
    held = tasks.filter(lease_until__isnull=False)
    same_person = held.filter(panel=OuterRef("panel"), member__annotator=OuterRef("annotator"))
    free_seats(study_id, Seat.objects.filter(Exists(same_person), panel__in=held.values("panel"), answer=""))
    held.update(lease_until=None)


def park(study_id: int, panel_id: int, reason: str) -> None:
    """Take a panel out of the queue until an admin has looked at its clip."""
    Panel.objects.filter(id=panel_id).update(parked_because=reason)
    release_tasks(study_id, Task.objects.filter(panel_id=panel_id))
    Seat.objects.filter(panel_id=panel_id).update(place=None)
