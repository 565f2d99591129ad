"""What an annotator is told about the work ahead: how much there is, or why there is none."""

from dataclasses import dataclass
from enum import StrEnum

from django.db.models import Count, Q

from pawannot.accounts.models import User
from pawannot.annotation.dispatch import claimable_seats, memberships
from pawannot.annotation.models import Batch, Member, Seat, Task


class Reason(StrEnum):
    """Why there is no task. Of several batches' reasons, the earliest here is given."""

    PREPARING = "preparing"
    HELD = "held"
    PAUSED = "paused"
    PRACTICE_FAILED = "practice_failed"
    QUOTA = "quota"
    FINISHED = "finished"
    NO_BATCH = "no_batch"


WORTH_WAITING = (Reason.PREPARING, Reason.HELD, Reason.PAUSED)


@dataclass(frozen=True)
class Idle:
    reason: Reason
    completion_code: str

    @property
    def state(self) -> str:
        return "waiting" if self.reason in WORTH_WAITING else "done"


def why_idle(annotator: User) -> Idle:
    """Call when `next_tasks` gave nothing."""
    reasons = {member: batch_reason(member) for member in memberships(annotator)}
    # The excluded are told no more than that their work is over.
    otherwise = Reason.FINISHED if annotator.memberships.exists() else Reason.NO_BATCH
    codes = [
        member.batch.completion_code
        for member, reason in reasons.items()
        if reason in (Reason.QUOTA, Reason.FINISHED) and member.answered and member.batch.completion_code
    ]
    return Idle(min(reasons.values(), key=list(Reason).index, default=otherwise), codes[-1] if codes else "")


def batch_reason(member: Member) -> Reason:
    batch = member.batch
    if member.standing == Member.Standing.FAILED:
        return Reason.PRACTICE_FAILED
    if batch.quota is not None and member.answered >= batch.quota:
        return Reason.QUOTA
    if batch.state == Batch.State.CLOSED:
        return Reason.FINISHED
    seats = claimable_seats(member).filter(panel__parked_because="")
    # A seat passes from unsettled to queued, so looking in this order cannot miss one on its way.
    unsettled = seats.filter(place=None)[:1]
    if not unsettled and not seats.filter(place__gt=member.cursor).exists():
        return Reason.FINISHED
    if batch.state == Batch.State.PAUSED:
        return Reason.PAUSED
    return Reason.PREPARING if unsettled and unsettled[0].annotator_id is None else Reason.HELD


@dataclass(frozen=True)
class Progress:
    answered: int
    # An estimate, where more members than seats share the work.
    total: int


def progress(annotator: User) -> Progress:
    members = memberships(annotator).exclude(batch__state=Batch.State.CLOSED)
    answered = sum(member.answered for member in members)
    return Progress(answered, answered + sum(map(tasks_left, members)))


def tasks_left(member: Member) -> int:
    """A panel's free seats are taken to be shared evenly by the members who have none in it."""
    batch = member.batch
    colleagues = batch.members.filter(standing__in=[Member.Standing.NEW, Member.Standing.QUALIFIED]).count()
    spare = 0 if batch.quota else max(0, colleagues - batch.study.panel_size)
    queued = Seat.objects.filter(batch=batch, place__gt=member.cursor).values("place")
    preparing = Seat.objects.filter(
        batch=batch, place=None, answer="", annotator=None, panel__parked_because=""
    )
    left = round(
        sum(
            free / (free + spare)
            for seats in (queued, preparing.values("panel"))
            for free in seats.annotate(free=Count("*")).values_list("free", flat=True)
        )
    )
    held = Task.objects.filter(~Q(known_clip__kind="practice"), member=member, lease_until__isnull=False)
    left += held.count()
    return left if batch.quota is None else max(0, min(left, batch.quota - member.answered))
