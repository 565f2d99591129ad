"""Taking an annotator's answer, or their report that a clip will not play."""

import json
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from evaluation.problems import Conflict
from pawannot import sql
from pawannot.accounts.models import User
from pawannot.annotation.models import Batch, Exclusion, KnownClip, Seat, Task
from pawannot.annotation.seats import lock_study, park, release_tasks, seat_surplus_votes
from pawannot.checks import check_answer

REPORTS_THAT_PARK = 3


@dataclass(frozen=True)
class Receipt:
    counted: bool
    # The clip with its settled answer, in practice only.
    practice: KnownClip | None = None


class OwnTask(NamedTuple):
    id: int
    member_id: int
    panel_id: int | None
    kind: str | None
    answer: str
    study_id: int
    batch_state: str
    labels_as_json: str


def locked_task(annotator: User, task_id: UUID) -> OwnTask:
    """Raises Task.DoesNotExist for another's task, just as for none."""

    def read() -> OwnTask:
        rows = sql.select(
            """
            SELECT task.id, member.id, task.panel_id, known.kind, task.answer,
                   batch.study_id, batch.state, scene.labels
            FROM annotation_task task
            JOIN annotation_member member ON member.id = task.member_id
            JOIN annotation_batch batch ON batch.id = member.batch_id
            JOIN catalog_rollout rollout ON rollout.id = task.rollout_id
            JOIN catalog_scene scene ON scene.id = rollout.scene_id
            LEFT JOIN annotation_knownclip known ON known.id = task.known_clip_id
            WHERE task.public_id = %(task)s AND member.annotator_id = %(annotator)s
            """,
            task=task_id,
            annotator=annotator.id,
        )
        if not rows:
            raise Task.DoesNotExist
        return OwnTask(*rows[0])

    lock_study(read().study_id)
    # It may have changed while we waited for the lock.
    return read()


@transaction.atomic
def cast_vote(*, annotator: User, task_id: UUID, answer: str, milliseconds: int | None = None) -> Receipt:
    """Store an answer, however late. The same one again changes nothing; another is a revision."""
    task = locked_task(annotator, task_id)
    check_answer(answer, json.loads(task.labels_as_json))
    is_practice = task.kind == KnownClip.Kind.PRACTICE
    if not task.answer:
        record_first_answer(task, answer, milliseconds, towards_quota=not is_practice)
    elif answer != task.answer:
        if is_practice:
            raise Conflict("In practice, the first answer stands.")
        if task.batch_state == Batch.State.CLOSED:
            raise Conflict("This batch has closed, so its votes can no longer be changed.")
        Task.objects.filter(id=task.id).update(answer=answer)

    if is_practice:
        return Receipt(counted=False, practice=KnownClip.objects.get(tasks=task.id))
    if task.panel_id is None:
        # Gold gets the reply that a real vote would.
        return Receipt(not Exclusion.objects.filter(study_id=task.study_id, annotator=annotator).exists())
    if answer != task.answer:
        if record_vote(task.panel_id, annotator, answer):
            return Receipt(counted=True)
        seat_surplus_votes(task.study_id, [task.panel_id])
    return Receipt(Seat.objects.filter(panel_id=task.panel_id, annotator=annotator).exists())


def record_first_answer(task: OwnTask, answer: str, milliseconds: int | None, towards_quota: bool) -> None:
    sql.change(
        """
        UPDATE annotation_task
        SET answer = %(answer)s, answered_at = %(now)s, milliseconds = %(milliseconds)s, lease_until = NULL
        WHERE id = %(task)s
        """,
        answer=answer,
        now=timezone.now(),
        milliseconds=milliseconds,
        task=task.id,
    )
    if towards_quota:
        count_it = "UPDATE annotation_member SET answered = answered + 1 WHERE id = %(member)s"
        sql.change(count_it, member=task.member_id)


def record_vote(panel_id: int, annotator: User, answer: str) -> bool:
    """Returns whether the annotator has a seat for it."""
    vote = {"panel": panel_id, "annotator": annotator.id, "answer": answer}
    sql.change(
        """
        INSERT INTO annotation_vote (panel_id, annotator_id, answer, cast_at)
        VALUES (%(panel)s, %(annotator)s, %(answer)s, %(now)s)
        """,
        now=timezone.now(),
        **vote,
    )
    seat = "panel_id = %(panel)s AND annotator_id = %(annotator)s"
    return bool(sql.change(f"UPDATE annotation_seat SET answer = %(answer)s WHERE {seat}", **vote))


@transaction.atomic
def report_clip(*, annotator: User, task_id: UUID, problem: str) -> None:
    """This is no vote: the seat goes to someone else, and after three reports the clip waits for an admin."""
    task = locked_task(annotator, task_id)
    if task.answer:
        raise Conflict("You have already answered this clip. Change your answer instead.")
    reported = Task.objects.filter(id=task.id)
    reported.update(problem=problem or "It will not play.")
    release_tasks(task.study_id, reported)
    if task.panel_id is None:
        return
    if Task.objects.filter(panel_id=task.panel_id, problem__gt="", answer="").count() >= REPORTS_THAT_PARK:
        park(task.study_id, task.panel_id, f"{REPORTS_THAT_PARK} annotators reported that it will not play.")
