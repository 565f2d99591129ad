"""A member with all that dispatch must know of their batch and study, read in one query."""

from dataclasses import dataclass

from pawannot import sql
from pawannot.accounts.models import User


@dataclass
class Membership:
    id: int
    annotator_id: int
    standing: str
    cursor: int
    answered: int
    batch_id: int
    state: str
    queue_end: int
    quota: int | None
    # Empty for an invited member: it is what the crowd platform pays for.
    completion_code: str
    study_id: int
    panel_size: int
    pass_mark: int
    gold_rate: int


# A condition on `seat`: the member has no seat in its panel, and has not reported its clip.
SEAT_IS_FOR_MEMBER = """
    NOT EXISTS (
        SELECT 1 FROM annotation_seat own
        WHERE own.panel_id = seat.panel_id AND own.annotator_id = %(annotator)s
    ) AND NOT EXISTS (
        SELECT 1 FROM annotation_task task
        WHERE task.member_id = %(member)s AND task.rollout_id = panel.rollout_id AND task.problem <> ''
    )
"""


def memberships(annotator: User) -> list[Membership]:
    """In the batches that this person may work on, oldest first."""
    rows = sql.select(
        """
        SELECT member.id, member.annotator_id, member.standing, member.cursor, member.answered,
               batch.id, batch.state, batch.queue_end, batch.quota,
               CASE WHEN member.participant_id = '' THEN '' ELSE batch.completion_code END,
               study.id, study.panel_size, study.pass_mark, study.gold_rate
        FROM annotation_member member
        JOIN annotation_batch batch ON batch.id = member.batch_id
        JOIN annotation_study study ON study.id = batch.study_id
        WHERE member.annotator_id = %(annotator)s AND member.standing <> 'removed' AND NOT EXISTS (
            SELECT 1 FROM annotation_exclusion WHERE study_id = study.id AND annotator_id = %(annotator)s
        )
        ORDER BY batch.id
        """,
        annotator=annotator.id,
    )
    return [Membership(*row) for row in rows]
