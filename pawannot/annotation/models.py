import uuid

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from pawannot.accounts.models import User
from pawannot.catalog.models import Benchmark, Rollout


class Study(models.Model):
    class Sampling(models.TextChoices):
        ALL = "all"
        PER_SCENE = "per_scene"
        CELLS = "cells"
        IMPORTED = "imported"

    name = models.CharField(max_length=200, unique=True)
    benchmark = models.ForeignKey(Benchmark, models.PROTECT, related_name="studies")
    panel_size = models.PositiveSmallIntegerField(default=7)
    min_votes = models.PositiveSmallIntegerField(default=3)
    sampling = models.CharField(max_length=16, choices=Sampling)
    # Videos a scene, or whole cells, as `sampling` says.
    sample_size = models.PositiveIntegerField(null=True)
    seed = models.PositiveIntegerField(default=0)
    # The percentage of practice clips that an annotator must get right.
    pass_mark = models.PositiveSmallIntegerField(default=80)
    # The chance, in percent, that a gold clip of the same scene is slipped in before a task.
    gold_rate = models.PositiveSmallIntegerField(default=10)
    created_at = models.DateTimeField(default=timezone.now)

    def in_panels(self) -> Q:
        """Selects its seats, votes or tasks. Through a join, SQLite would fetch them in random order."""
        return Q(panel__in=self.panels.all())


class Batch(models.Model):
    class State(models.TextChoices):
        OPEN = "open"
        PAUSED = "paused"
        CLOSED = "closed"

    study = models.ForeignKey(Study, models.CASCADE, related_name="batches")
    number = models.PositiveIntegerField()
    state = models.CharField(max_length=16, choices=State, default=State.OPEN)
    size = models.PositiveIntegerField()
    # The last place given out in this batch's queue of seats.
    queue_end = models.PositiveBigIntegerField(default=0)
    # For crowd workers: the secret of the link that they join by, and what ends their work.
    join_code = models.CharField(max_length=64, blank=True)
    quota = models.PositiveIntegerField(null=True)
    completion_code = models.CharField(max_length=64, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "number"], name="one_batch_per_number")]

    def __str__(self) -> str:
        return f"batch {self.number} of {self.study.name}"


class Member(models.Model):
    class Standing(models.TextChoices):
        NEW = "new"
        QUALIFIED = "qualified"
        FAILED = "failed"
        REMOVED = "removed"

    batch = models.ForeignKey(Batch, models.CASCADE, related_name="members", db_index=False)
    annotator = models.ForeignKey(User, models.PROTECT, related_name="memberships")
    standing = models.CharField(max_length=16, choices=Standing, default=Standing.NEW)
    # Nothing in the queue up to this place is left for them, so a claim never looks there again.
    cursor = models.PositiveBigIntegerField(default=0)
    # Tasks answered, gold included and practice not: the number that they see, and that a quota limits.
    answered = models.PositiveIntegerField(default=0)
    # The crowd platform's id, for those who joined by the batch's link.
    participant_id = models.CharField(max_length=100, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["batch", "annotator"], name="one_membership")]


class Panel(models.Model):
    """A rollout in a study, with its seats."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="panels", db_index=False)
    rollout = models.ForeignKey(Rollout, models.PROTECT, related_name="panels")
    batch = models.ForeignKey(Batch, models.PROTECT, null=True, related_name="panels")
    # Why its clip is not handed out until an admin has looked.
    parked_because = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "rollout"], name="one_panel_per_rollout")]


class Seat(models.Model):
    """One of a panel's places: free, held by an annotator, or filled by their answer.

    The constraints are what makes a panel exactly seven different people.
    """

    panel = models.ForeignKey(Panel, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    # Copied from the study, because a check constraint sees one row only.
    panel_size = models.PositiveSmallIntegerField()
    annotator = models.ForeignKey(User, models.PROTECT, null=True, related_name="seats", db_index=False)
    # The latest revision of the vote that counts here.
    answer = models.TextField(blank=True)
    batch = models.ForeignKey(Batch, models.PROTECT, null=True, related_name="seats", db_index=False)
    # A seat can be claimed exactly while it has a place in its batch's queue.
    place = models.PositiveBigIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["panel", "number"], name="one_seat_per_number"),
            models.UniqueConstraint(fields=["panel", "annotator"], name="one_seat_per_annotator"),
            models.CheckConstraint(
                condition=Q(number__gte=1, number__lte=F("panel_size")), name="no_seat_past_panel_size"
            ),
            models.CheckConstraint(
                condition=Q(annotator__isnull=False, place=None) | Q(annotator=None, answer=""),
                name="seat_is_free_or_taken",
            ),
        ]
        indexes = [
            models.Index(fields=["batch", "place"], condition=Q(place__isnull=False), name="queued_seats"),
            models.Index(fields=["batch"], condition=Q(place=None, answer=""), name="unsettled_seats"),
        ]


class Vote(models.Model):
    """Append-only: a correction is a later row. A vote counts while its annotator holds a seat."""

    panel = models.ForeignKey(Panel, models.PROTECT, related_name="votes")
    annotator = models.ForeignKey(User, models.PROTECT, related_name="votes", db_index=False)
    answer = models.TextField()
    cast_at = models.DateTimeField(default=timezone.now)


class KnownClip(models.Model):
    """A rollout whose answer an admin has settled. It tests annotators and has no panel."""

    class Kind(models.TextChoices):
        PRACTICE = "practice"
        GOLD = "gold"

    study = models.ForeignKey(Study, models.CASCADE, related_name="known_clips", db_index=False)
    rollout = models.ForeignKey(Rollout, models.PROTECT, related_name="known_clips")
    kind = models.CharField(max_length=16, choices=Kind)
    answer = models.TextField()
    explanation = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "rollout"], name="one_known_answer")]


class Task(models.Model):
    """A clip handed to an annotator. It outlives its lease, so that a late vote still finds its panel."""

    public_id = models.UUIDField(default=uuid.uuid4, unique=True)
    member = models.ForeignKey(Member, models.PROTECT, related_name="tasks", db_index=False)
    rollout = models.ForeignKey(Rollout, models.PROTECT, related_name="+", db_index=False)
    panel = models.ForeignKey(Panel, models.PROTECT, null=True, related_name="tasks")
    known_clip = models.ForeignKey(KnownClip, models.PROTECT, null=True, related_name="tasks")
    # Practice can be tried twice.
    attempt = models.PositiveSmallIntegerField(default=1)
    # Set exactly while the task is held and unanswered.
    lease_until = models.DateTimeField(null=True)
    answer = models.TextField(blank=True)
    answered_at = models.DateTimeField(null=True)
    # How long the first answer took, as the page measured it.
    milliseconds = models.PositiveIntegerField(null=True)
    # What the annotator said when they reported the clip as unplayable.
    problem = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["member", "rollout", "attempt"], name="one_task_per_clip"),
            models.CheckConstraint(condition=Q(panel=None) ^ Q(known_clip=None), name="panel_or_known_clip"),
        ]
        indexes = [
            models.Index(fields=["member"], condition=Q(lease_until__isnull=False), name="held_tasks"),
            models.Index(fields=["member"], condition=Q(problem__gt=""), name="reported_tasks"),
            models.Index(
                fields=["lease_until"], condition=Q(lease_until__isnull=False), name="expiring_tasks"
            ),
        ]


class Exclusion(models.Model):
    """While this row exists, the annotator's votes stay on record and count nowhere in the study."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="exclusions", db_index=False)
    annotator = models.ForeignKey(User, models.PROTECT, related_name="exclusions")
    reason = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "annotator"], name="one_exclusion")]


class Ruling(models.Model):
    """An admin's own reading of a panel. It is exported apart and enters no statistic."""

    panel = models.OneToOneField(Panel, models.PROTECT, related_name="ruling")
    answer = models.TextField()
    note = models.TextField(blank=True)
    admin = models.ForeignKey(User, models.PROTECT, related_name="+")
    at = models.DateTimeField(default=timezone.now)
