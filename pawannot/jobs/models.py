from enum import StrEnum

from django.db import models


class JobKind(StrEnum):
    """The keys of settings.JOB_HANDLERS."""

    # Its group is a batch, and its subject a video.
    CLIP = "clip"
    # There is one group, and the subject is an upload.
    UPLOAD = "upload"
    # Its group is a judge, and its subject a rollout.
    VERDICT = "verdict"


class Job(models.Model):
    """Work still to do. The row is deleted in the transaction that stores the result."""

    kind = models.CharField(max_length=16)
    # The ids of what the work belongs to and of what it is about. See JobKind.
    group = models.PositiveBigIntegerField()
    subject = models.PositiveBigIntegerField()
    # The shift that holds the job, and until when. A job whose lease has run out is free again.
    token = models.UUIDField(null=True)
    lease_until = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["kind", "group", "subject"], name="one_job_per_subject")
        ]
        indexes = [
            models.Index(fields=["kind", "group", "id"], name="jobs_in_order"),
            models.Index(fields=["token"], condition=models.Q(token__isnull=False), name="held_jobs"),
        ]
