from django.db import models


class Job(models.Model):
    """Work still to do. The row is deleted in the transaction that stores the result."""

    # A key of settings.JOB_HANDLERS.
    kind = models.CharField(max_length=16)
    # What the work belongs to (a judge, a study) and what it is about (a rollout), as ids.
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
