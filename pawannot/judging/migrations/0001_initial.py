import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("catalog", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Judge",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200, unique=True)),
                ("base_url", models.TextField(blank=True)),
                ("model", models.TextField(blank=True)),
                ("api_key_env", models.TextField(blank=True)),
                ("needs_key", models.BooleanField(default=False)),
                ("readout_prompt", models.TextField(blank=True)),
                ("audit_prompt", models.TextField(blank=True)),
                ("prompt_hash", models.CharField(blank=True, max_length=64)),
                ("max_tokens", models.PositiveIntegerField(default=2048)),
                ("audit", models.BooleanField(default=True)),
                ("concurrency", models.PositiveIntegerField(default=32)),
                ("timeout", models.FloatField(default=120.0)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("tokens", models.PositiveBigIntegerField(default=0)),
                ("run_study_id", models.PositiveBigIntegerField(null=True)),
                ("run_started_at", models.DateTimeField(null=True)),
                ("run_total", models.PositiveIntegerField(default=0)),
                ("run_done", models.PositiveIntegerField(default=0)),
                ("run_failed", models.PositiveIntegerField(default=0)),
                ("error_code", models.CharField(blank=True, max_length=32)),
                ("error", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="Verdict",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("answer", models.TextField(blank=True)),
                ("failure_code", models.TextField(blank=True)),
                ("trust", models.CharField(blank=True, max_length=16)),
                ("outcome_readout", models.JSONField(null=True)),
                ("trustworthiness_audit", models.JSONField(null=True)),
                ("provenance", models.JSONField(null=True)),
                (
                    "judge",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="verdicts",
                        to="judging.judge",
                    ),
                ),
                (
                    "rollout",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="verdicts",
                        to="catalog.rollout",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["judge", "failure_code"], name="verdicts_by_failure")],
                "constraints": [
                    models.UniqueConstraint(fields=("judge", "rollout"), name="one_verdict_per_rollout"),
                    models.CheckConstraint(
                        condition=models.Q(("answer", ""), ("failure_code", ""), _connector="XOR"),
                        name="answer_or_failure",
                    ),
                ],
            },
        ),
    ]
