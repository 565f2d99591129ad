"""Handing out clips. There is one way: members take seats from their batch's queue, under a lease."""

import random
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from pawannot.accounts.models import User
from pawannot.annotation.models import Batch, Exclusion, KnownClip, Member, Seat, Task
from pawannot.annotation.practice import practice_tasks
from pawannot.annotation.seats import lock_study, release_tasks

LEASE = timedelta(minutes=10)
MOST_TASKS = 100


def memberships(annotator: User) -> QuerySet[Member]:
    """The batches that this person may work on, oldest first."""
    excluded = Exclusion.objects.filter(annotator=annotator).values("study")
    return (
        Member.objects.filter(annotator=annotator)
        .exclude(standing=Member.Standing.REMOVED)
        .exclude(batch__study__in=excluded)
        .select_related("batch__study")
        .order_by("batch_id")
    )


def claimable_seats(member: Member) -> QuerySet[Seat]:
    """Unanswered seats in panels where the member has no seat, and whose clip they did not report."""
    own_seat = Seat.objects.filter(panel=OuterRef("panel"), annotator_id=member.annotator_id)
    own_report = Task.objects.filter(panel=OuterRef("panel"), member=member, problem__gt="")
    return Seat.objects.filter(~Exists(own_seat), ~Exists(own_report), batch_id=member.batch_id, answer="")


@transaction.atomic
def next_tasks(*, annotator: User, count: int) -> list[Task]:
    """Up to `count` unanswered tasks: first those already held, whose leases this renews, then new ones."""
    studies = list(Member.objects.filter(annotator=annotator).values_list("batch__study_id", flat=True))
    lock_study(*studies)
    now = timezone.now()
    held = Task.objects.filter(member__annotator=annotator, lease_until__isnull=False)
    holding = list(held.order_by("id").values_list("id", "member_id"))
    held.update(lease_until=now + LEASE)
    expired = Task.objects.filter(lease_until__lt=now)
    for study_id in set(expired.values_list("member__batch__study_id", flat=True)).intersection(studies):
        release_tasks(study_id, expired.filter(member__batch__study_id=study_id))

    task_ids = [task_id for task_id, _ in holding[:count]]
    for member in memberships(annotator).filter(batch__state=Batch.State.OPEN):
        own = sum(member_id == member.id for _, member_id in holding)
        tasks = new_tasks(member, count - len(task_ids), own)
        for task in tasks:
            task.lease_until = now + LEASE
        # A task whose lease once ran out is taken up again under its old id.
        Task.objects.bulk_create(
            tasks,
            update_conflicts=True,
            unique_fields=["member", "rollout", "attempt"],
            update_fields=["lease_until"],
        )
        task_ids += [task.id for task in tasks]
    found = Task.objects.select_related("rollout__scene", "rollout__video", "known_clip").in_bulk(task_ids)
    return [found[task_id] for task_id in task_ids]


def new_tasks(member: Member, wanted: int, held: int) -> list[Task]:
    if member.standing == Member.Standing.NEW and (practice := practice_tasks(member)):
        return practice[:wanted]
    if member.batch.quota is not None:
        wanted = min(wanted, member.batch.quota - member.answered - held)
    if member.standing != Member.Standing.QUALIFIED or wanted <= 0 or member.cursor == member.batch.queue_end:
        return []
    return take_seats(member, wanted)


def take_seats(member: Member, wanted: int) -> list[Task]:
    study = member.batch.study
    queue = claimable_seats(member).filter(place__gt=member.cursor).order_by("place")
    rows = queue.values_list("place", "id", "panel_id", "panel__rollout_id")[: wanted * study.panel_size]
    one_seat_a_panel = {place: seat for place, *seat in rows}
    tasks: list[Task] = []
    seat_ids = []
    for place, (seat_id, panel_id, rollout_id) in one_seat_a_panel.items():
        if len(tasks) < wanted and random.randrange(100) < study.gold_rate:
            tasks += unseen_gold(member, like=rollout_id, besides=tasks)
        if len(tasks) == wanted:
            break
        tasks.append(Task(member=member, rollout_id=rollout_id, panel_id=panel_id))
        seat_ids.append(seat_id)
        member.cursor = place or 0
    if len(tasks) < wanted:
        member.cursor = member.batch.queue_end
    Seat.objects.filter(id__in=seat_ids).update(annotator_id=member.annotator_id, place=None)
    member.save(update_fields=["cursor"])
    return tasks


def unseen_gold(member: Member, like: int, besides: list[Task]) -> list[Task]:
    """At most one gold clip, of the same scene as the rollout `like`, so that it does not stand out."""
    seen = Task.objects.filter(
        Q(answer__gt="") | Q(problem__gt="") | Q(lease_until__isnull=False),
        known_clip=OuterRef("id"),
        member__annotator_id=member.annotator_id,
    )
    clips = KnownClip.objects.filter(
        ~Exists(seen), study_id=member.batch.study_id, kind=KnownClip.Kind.GOLD, rollout__scene__rollouts=like
    ).exclude(rollout__in=[task.rollout_id for task in besides])
    return [
        Task(member=member, rollout_id=clip.rollout_id, known_clip=clip) for clip in clips.order_by("?")[:1]
    ]
