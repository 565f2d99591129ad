from django.db import models
from django.utils import timezone

from pawannot.accounts.models import User
from pawannot.catalog.models import Benchmark, Run


class Upload(models.Model):
    """Files on their way to one of the imports, and afterwards what came of it."""

    class Kind(models.TextChoices):
        BENCHMARK = "benchmark"
        VIDEOS = "videos"
        ROWS = "rows"
        VOTES = "votes"
        CONTROLS = "controls"

    class State(models.TextChoices):
        RECEIVING = "receiving"
        IMPORTING = "importing"
        IMPORTED = "imported"
        REFUSED = "refused"

    kind = models.CharField(max_length=16, choices=Kind)
    state = models.CharField(max_length=16, choices=State, default=State.RECEIVING)
    # What the files are added to. A benchmark's own upload has none until it is imported.
    benchmark = models.ForeignKey(Benchmark, models.CASCADE, null=True, related_name="+")
    # The run that an upload of videos went into.
    run = models.ForeignKey(Run, models.CASCADE, null=True, related_name="+")
    # The import's arguments, such as a run's model and condition.
    options = models.JSONField()
    # Of the arguments and the list of files: to announce the same upload again is to resume it.
    fingerprint = models.CharField(max_length=64)
    admin = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    # Of its videos, during the import.
    percent_checked = models.PositiveSmallIntegerField(default=0)
    summary = models.TextField(blank=True)
    # Why it was refused, or else what the import warned of.
    problems = models.JSONField(default=list)

    def __str__(self) -> str:
        names = [self.options.get(key) for key in ("name", "model", "condition", "judge", "study")]
        return f"{self.get_kind_display()} {'+'.join(filter(None, names))}".strip()


class StagedFile(models.Model):
    """One of an upload's files, until the import has ended."""

    class Part(models.TextChoices):
        DATA = "data"
        RUBRICS = "rubrics"
        PLAN = "plan"

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="files", db_index=False)
    # Its place in the list that was announced.
    number = models.PositiveIntegerField()
    part = models.CharField(max_length=16, choices=Part)
    path = models.TextField()
    size = models.PositiveBigIntegerField()
    received = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["upload", "number"], name="one_file_per_number")]
