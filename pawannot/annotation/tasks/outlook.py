"""Why an annotator has no task, and whether it is worth waiting for one."""

from dataclasses import dataclass
from enum import StrEnum

from pawannot import sql
from pawannot.accounts.models import User
from pawannot.annotation.models import Batch, Member
from pawannot.annotation.tasks.membership import SEAT_IS_FOR_MEMBER, Membership, memberships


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
    reasons = [(batch_reason(member), member) for member in memberships(annotator)]
    # The excluded are told no more than that their work is over.
    otherwise = Reason.FINISHED if annotator.memberships.exists() else Reason.NO_BATCH
    codes = [
        member.completion_code
        for reason, member in reasons
        if reason in (Reason.QUOTA, Reason.FINISHED) and member.answered and member.completion_code
    ]
    reason = min((reason for reason, _ in reasons), key=list(Reason).index, default=otherwise)
    return Idle(reason, codes[-1] if codes else "")


def batch_reason(member: Membership) -> Reason:
    if member.standing == Member.Standing.FAILED:
        return Reason.PRACTICE_FAILED
    if member.quota is not None and member.answered >= member.quota:
        return Reason.QUOTA
    if member.state == Batch.State.CLOSED:
        return Reason.FINISHED
    # One statement, so that a seat on its way from held to queued is seen as one or the other.
    seats_for_member = f"""
        SELECT seat.annotator_id, seat.place
        FROM annotation_seat seat JOIN annotation_panel panel ON panel.id = seat.panel_id
        WHERE seat.batch_id = %(batch)s AND panel.parked_because = '' AND {SEAT_IS_FOR_MEMBER}
    """
    seat = sql.select(
        f"""
        {seats_for_member} AND seat.place IS NULL AND seat.answer = ''
        UNION ALL {seats_for_member} AND seat.place > %(cursor)s
        LIMIT 1
        """,
        batch=member.batch_id,
        cursor=member.cursor,
        member=member.id,
        annotator=member.annotator_id,
    )
    if not seat:
        return Reason.FINISHED
    if member.state == Batch.State.PAUSED:
        return Reason.PAUSED
    return Reason.PREPARING if seat == [(None, None)] else Reason.HELD
