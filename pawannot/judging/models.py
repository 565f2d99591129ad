from django.db import models
from django.utils import timezone

from pawannot.catalog.models import Rollout


class Judge(models.Model):
    """A source of verdicts. One with no endpoint holds verdicts that were made elsewhere."""

    name = models.CharField(max_length=200, unique=True)
    base_url = models.TextField(blank=True)
    model = models.TextField(blank=True)
    # The name of the environment variable that holds the key, never the key.
    api_key_env = models.TextField(blank=True)
    prompt_hash = models.CharField(max_length=64, blank=True)
    created_at = models.DateTimeField(default=timezone.now)


class Verdict(models.Model):
    """A judge's answer for a rollout, or the failure that stands in its place."""

    judge = models.ForeignKey(Judge, models.CASCADE, related_name="verdicts", db_index=False)
    rollout = models.ForeignKey(Rollout, models.CASCADE, related_name="verdicts")
    answer = models.TextField(blank=True)
    failure_code = models.TextField(blank=True)
    # The audit's status, such as TRUSTED. It never changes an answer or a score.
    trust = models.CharField(max_length=16, blank=True)
    outcome_readout = models.JSONField(null=True)
    trustworthiness_audit = models.JSONField(null=True)
    # Model, prompt hash, frame indices, raw replies, tokens and latency.
    provenance = models.JSONField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["judge", "rollout"], name="one_verdict_per_rollout"),
            models.CheckConstraint(
                condition=models.Q(answer="") ^ models.Q(failure_code=""), name="answer_or_failure"
            ),
        ]
