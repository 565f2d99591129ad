"""Taking an annotator's answer, or their report that a clip will not play."""

from dataclasses import dataclass
from uuid import UUID

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from evaluation.answers import NO_OUTCOME
from evaluation.problems import Conflict, Refusal
from pawannot.accounts.models import User
from pawannot.annotation.clips import park
from pawannot.annotation.models import Batch, Exclusion, KnownClip, Member, Seat, Task, Vote
from pawannot.annotation.seats import lock_study, release_tasks, seat_surplus_votes

REPORTS_THAT_PARK = 3


@dataclass(frozen=True)
class Receipt:
    counted: bool
    # The clip with its settled answer, in practice only.
    practice: KnownClip | None = None


def locked_task(annotator: User, task_id: UUID) -> Task:
    """Raises Task.DoesNotExist for another's task, just as for none."""
    own = Task.objects.filter(public_id=task_id, member__annotator=annotator)
    lock_study(*own.values_list("member__batch__study_id", flat=True))
    return own.select_related("member__batch", "rollout__scene", "known_clip").get()


@transaction.atomic
def cast_vote(*, annotator: User, task_id: UUID, answer: str, milliseconds: int | None = None) -> Receipt:
    """Store an answer, however late. The same one again changes nothing; another is a revision."""
    task = locked_task(annotator, task_id)
    answers = [*task.rollout.scene.labels, *NO_OUTCOME]
    if answer not in answers:
        raise Refusal(f"The answer must be one of {', '.join(answers)}.")
    batch = task.member.batch
    practice = task.known_clip if task.is_practice else None
    if task.answer not in ("", answer):
        if practice:
            raise Conflict("In practice, the first answer stands.")
        if batch.state == Batch.State.CLOSED:
            raise Conflict("This batch has closed, so its votes can no longer be changed.")
    is_news = answer != task.answer
    if not task.answer:
        task.answered_at, task.milliseconds, task.lease_until = timezone.now(), milliseconds, None
        if not practice:
            Member.objects.filter(id=task.member_id).update(answered=F("answered") + 1)
    if is_news:
        task.answer = answer
        task.save(update_fields=["answer", "answered_at", "milliseconds", "lease_until"])

    if practice:
        return Receipt(counted=False, practice=practice)
    if task.panel_id is None:
        # Gold gets the reply that a real vote would.
        return Receipt(not Exclusion.objects.filter(study_id=batch.study_id, annotator=annotator).exists())
    seat = Seat.objects.filter(panel_id=task.panel_id, annotator=annotator)
    if is_news:
        Vote.objects.create(panel_id=task.panel_id, annotator=annotator, answer=answer)
        if seat.update(answer=answer):
            return Receipt(counted=True)
        seat_surplus_votes(batch.study_id, [task.panel_id])
    return Receipt(seat.exists())


@transaction.atomic
def report_clip(*, annotator: User, task_id: UUID, problem: str) -> None:
    """This is no vote: the seat goes to someone else, and after three reports the clip waits for an admin."""
    task = locked_task(annotator, task_id)
    if task.answer:
        raise Conflict("You have already answered this clip. Change your answer instead.")
    study_id = task.member.batch.study_id
    task.problem = problem or "It will not play."
    task.save(update_fields=["problem"])
    release_tasks(study_id, Task.objects.filter(id=task.id))
    if task.panel and task.panel.tasks.filter(problem__gt="", answer="").count() >= REPORTS_THAT_PARK:
        park(study_id, task.panel.id, f"{REPORTS_THAT_PARK} annotators reported that the clip will not play.")
