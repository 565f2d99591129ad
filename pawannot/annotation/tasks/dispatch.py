"""Handing out clips. There is one way: members take seats from their batch's queue, under a lease."""

import random

from django.db import transaction

from pawannot import sql
from pawannot.accounts.models import User
from pawannot.annotation.models import Batch, Member
from pawannot.annotation.seats import lock_study
from pawannot.annotation.tasks import leases
from pawannot.annotation.tasks.leases import Clip, HeldTask
from pawannot.annotation.tasks.membership import SEAT_IS_FOR_MEMBER, Membership, memberships
from pawannot.annotation.tasks.practice import practice_clips

MOST_TASKS = 100


def next_tasks(*, annotator: User, count: int) -> list[HeldTask]:
    """Up to `count` unanswered tasks: first those already held, whose leases this renews, then new ones."""
    studies = {member.study_id for member in memberships(annotator)}

    def open_memberships() -> list[Membership]:
        return [m for m in memberships(annotator) if m.state == Batch.State.OPEN and m.study_id in studies]

    with transaction.atomic():
        lock_study(*studies)
        members = open_memberships()
        held = {member.id: leases.renew(member.id) for member in members}
        if leases.release_expired(studies):
            members = open_memberships()
        task_ids = [task_id for own in held.values() for task_id in own][:count]
        for member in members:
            clips = new_clips(member, wanted=count - len(task_ids), held=len(held.get(member.id, ())))
            task_ids += [leases.hold(member.id, clip) for clip in clips]
    return [leases.describe(task_id) for task_id in task_ids]


def new_clips(member: Membership, wanted: int, held: int) -> list[Clip]:
    if member.standing == Member.Standing.NEW and (practice := practice_clips(member)):
        return practice[:wanted]
    if member.quota is not None:
        wanted = min(wanted, member.quota - member.answered - held)
    if member.standing != Member.Standing.QUALIFIED or member.cursor == member.queue_end:
        return []
    clips: list[Clip] = []
    while len(clips) < wanted and (seat := next_seat(member)):
        seat_id, place, clip = seat
        if random.randrange(100) < member.gold_rate:
            clips += [gold for gold in unseen_gold(member, like=clip) if gold not in clips][:1]
        if len(clips) < wanted:
            sql.change(
                "UPDATE annotation_seat SET annotator_id = %(annotator)s, place = NULL WHERE id = %(seat)s",
                annotator=member.annotator_id,
                seat=seat_id,
            )
            member.cursor = place
            clips.append(clip)
    sql.change(
        "UPDATE annotation_member SET cursor = %(cursor)s WHERE id = %(member)s",
        cursor=member.queue_end if len(clips) < wanted else member.cursor,
        member=member.id,
    )
    return clips


def next_seat(member: Membership) -> tuple[int, int, Clip] | None:
    """The id, place and clip of the first seat past the member's cursor that they may take."""
    seats = sql.select(
        f"""
        SELECT seat.id, seat.place, panel.rollout_id, panel.id
        FROM annotation_seat seat JOIN annotation_panel panel ON panel.id = seat.panel_id
        WHERE seat.batch_id = %(batch)s AND seat.place > %(cursor)s AND {SEAT_IS_FOR_MEMBER}
        ORDER BY seat.place LIMIT 1
        """,
        batch=member.batch_id,
        cursor=member.cursor,
        member=member.id,
        annotator=member.annotator_id,
    )
    return next(((seat_id, place, Clip(*clip)) for seat_id, place, *clip in seats), None)


def unseen_gold(member: Membership, like: Clip) -> list[Clip]:
    """Of the same scene as `like`, so that it does not stand out, in random order."""
    clips = sql.select(
        """
        SELECT known.rollout_id, known.id
        FROM annotation_knownclip known JOIN catalog_rollout rollout ON rollout.id = known.rollout_id
        WHERE known.study_id = %(study)s AND known.kind = 'gold'
          AND rollout.scene_id = (SELECT scene_id FROM catalog_rollout WHERE id = %(like)s)
          AND NOT EXISTS (
              SELECT 1 FROM annotation_task task JOIN annotation_member member ON member.id = task.member_id
              WHERE task.known_clip_id = known.id AND member.annotator_id = %(annotator)s
                AND (task.answer <> '' OR task.problem <> '' OR task.lease_until IS NOT NULL)
          )
        ORDER BY random()
        """,
        study=member.study_id,
        like=like.rollout_id,
        annotator=member.annotator_id,
    )
    return [Clip(rollout_id, known_clip_id=known_id) for rollout_id, known_id in clips]
