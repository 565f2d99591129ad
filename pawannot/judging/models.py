from django.db import models
from django.utils import timezone

from evaluation.paweval.prompts import Prompts
from evaluation.paweval.settings import JudgeSettings
from evaluation.vlm import endpoint as vlm
from pawannot.catalog.models import Rollout


class Judge(models.Model):
    """A source of verdicts. One with no endpoint holds verdicts that were made elsewhere."""

    name = models.CharField(max_length=200, unique=True)
    base_url = models.TextField(blank=True)
    model = models.TextField(blank=True)
    # The name of the environment variable that holds the key, never the key.
    api_key_env = models.TextField(blank=True)
    # Whether the variable has to be set. A process that lacks it leaves the jobs to one that has it.
    needs_key = models.BooleanField(default=False)
    # Whole, so that a later version's prompts do not change this judge.
    readout_prompt = models.TextField(blank=True)
    audit_prompt = models.TextField(blank=True)
    prompt_hash = models.CharField(max_length=64, blank=True)
    max_tokens = models.PositiveIntegerField(default=vlm.DEFAULT_MAX_TOKENS)
    audit = models.BooleanField(default=True)
    concurrency = models.PositiveIntegerField(default=vlm.DEFAULT_CONCURRENCY)
    timeout = models.FloatField(default=vlm.DEFAULT_TIMEOUT)
    created_at = models.DateTimeField(default=timezone.now)
    # Of every reply that it has paid for.
    tokens = models.PositiveBigIntegerField(default=0)

    # Its latest run: the study that it kept to, if any, its size and failures, and why it stopped short.
    run_study_id = models.PositiveBigIntegerField(null=True)
    run_started_at = models.DateTimeField(null=True)
    run_total = models.PositiveIntegerField(default=0)
    run_done = models.PositiveIntegerField(default=0)
    run_failed = models.PositiveIntegerField(default=0)
    error_code = models.CharField(max_length=32, blank=True)
    error = models.TextField(blank=True)

    def as_settings(self) -> JudgeSettings:
        endpoint = vlm.Endpoint(self.base_url, self.model, self.api_key_env)
        prompts = Prompts(self.readout_prompt, self.audit_prompt)
        return JudgeSettings(endpoint, prompts, self.max_tokens, self.audit, self.concurrency, self.timeout)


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
        # Progress is counted from this alone, without reading the replies.
        indexes = [models.Index(fields=["judge", "failure_code"], name="verdicts_by_failure")]
