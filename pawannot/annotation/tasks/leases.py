"""The tasks that people hold: giving them out, renewing them and taking back those that have run out."""

import json
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, NamedTuple
from uuid import UUID, uuid4

from django.utils import timezone

from pawannot import sql
from pawannot.annotation.models import KnownClip, Task
from pawannot.annotation.seats import release_tasks

LEASE = timedelta(minutes=10)


class Clip(NamedTuple):
    """What a task is about: a panel's video or a known clip."""

    rollout_id: int
    panel_id: int | None = None
    known_clip_id: int | None = None
    attempt: int = 1


@dataclass(frozen=True)
class HeldTask:
    public_id: UUID
    rollout_id: int
    is_practice: bool
    attempt: int
    scene_id: str
    title: str
    action: str
    labels: list[str]
    rubric: dict[str, Any]
    frame_times: list[float]


def hold(member_id: int, clip: Clip) -> int:
    """Returns the task's id. One whose lease once ran out is taken up again under its old public id."""
    [(task_id,)] = sql.select(
        """
        INSERT INTO annotation_task
            (public_id, member_id, rollout_id, panel_id, known_clip_id, attempt, lease_until, answer, problem)
        VALUES
            (%(id)s, %(member)s, %(rollout_id)s, %(panel_id)s, %(known_clip_id)s, %(attempt)s,
             %(until)s, '', '')
        ON CONFLICT (member_id, rollout_id, attempt) DO UPDATE SET lease_until = %(until)s
        RETURNING id
        """,
        id=uuid4(),
        member=member_id,
        until=timezone.now() + LEASE,
        **clip._asdict(),
    )
    return int(task_id)


def renew(member_id: int) -> list[int]:
    """Returns the ids of the tasks that the member holds, oldest first."""
    renewed = sql.select(
        """
        UPDATE annotation_task SET lease_until = %(until)s
        WHERE id IN (SELECT id FROM annotation_task WHERE member_id = %(member)s AND lease_until IS NOT NULL)
        RETURNING id
        """,
        member=member_id,
        until=timezone.now() + LEASE,
    )
    return sorted(task_id for (task_id,) in renewed)


def release_expired(study_ids: set[int]) -> bool:
    """Returns whether there were any."""
    expired = sql.select(
        """
        SELECT task.id, (
            SELECT study_id FROM annotation_batch
            WHERE id = (SELECT batch_id FROM annotation_member WHERE id = task.member_id)
        )
        FROM annotation_task task WHERE task.lease_until < %(now)s
        """,
        now=timezone.now(),
    )
    studies = study_ids.intersection(study_id for _, study_id in expired)
    for study_id in studies:
        release_tasks(
            study_id, Task.objects.filter(id__in=[id_ for id_, study in expired if study == study_id])
        )
    return bool(studies)


def describe(task_id: int) -> HeldTask:
    [(public_id, rollout_id, kind, *plain, labels, rubric, frame_times)] = sql.select(
        """
        SELECT task.public_id, task.rollout_id, known.kind, task.attempt,
               scene.name, scene.title, scene.action, scene.labels, scene.outcome_rubric, video.frame_times
        FROM annotation_task task
        JOIN catalog_rollout rollout ON rollout.id = task.rollout_id
        JOIN catalog_scene scene ON scene.id = rollout.scene_id
        JOIN catalog_video video ON video.id = rollout.video_id
        LEFT JOIN annotation_knownclip known ON known.id = task.known_clip_id
        WHERE task.id = %(task)s
        """,
        task=task_id,
    )
    is_practice = kind == KnownClip.Kind.PRACTICE
    parsed = map(json.loads, (labels, rubric, frame_times))
    return HeldTask(UUID(str(public_id)), rollout_id, is_practice, *plain, *parsed)
