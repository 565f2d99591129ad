"""Taking an annotator out of a study's results, and putting them back."""

from django.db import transaction

from pawannot.accounts import audit
from pawannot.accounts.models import User
from pawannot.annotation.models import Exclusion, Seat, Study, Task, Vote
from pawannot.annotation.seats import free_seats, lock_study, release_tasks, seat_surplus_votes


@transaction.atomic
def exclude(*, study: Study, annotator: User, reason: str = "", actor: User | None) -> None:
    """Their votes stay on record. Their seats go to surplus votes first, and then back in the queue."""
    lock_study(study.id)
    _, created = Exclusion.objects.get_or_create(
        study=study, annotator=annotator, defaults={"reason": reason}
    )
    if created:
        release_tasks(study.id, Task.objects.filter(member__batch__study=study, member__annotator=annotator))
        free_seats(study.id, Seat.objects.filter(study.in_panels(), annotator=annotator))
        audit.record(actor, f"Excluded {annotator.name} from {study.name}" + (reason and f": {reason}"))


@transaction.atomic
def readmit(*, study: Study, annotator: User, actor: User | None) -> None:
    """Their votes are treated as late ones: each counts again only where a seat is free."""
    lock_study(study.id)
    undone, _ = Exclusion.objects.filter(study=study, annotator=annotator).delete()
    if undone:
        votes = Vote.objects.filter(study.in_panels(), annotator=annotator)
        seat_surplus_votes(study.id, sorted(set(votes.values_list("panel_id", flat=True))))
        audit.record(actor, f"Readmitted {annotator.name} to {study.name}")
