from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Job",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=16)),
                ("group", models.PositiveBigIntegerField()),
                ("subject", models.PositiveBigIntegerField()),
                ("token", models.UUIDField(null=True)),
                ("lease_until", models.DateTimeField(null=True)),
            ],
            options={
                "indexes": [
                    models.Index(fields=["kind", "group", "id"], name="jobs_in_order"),
                    models.Index(
                        condition=models.Q(("token__isnull", False)), fields=["token"], name="held_jobs"
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("kind", "group", "subject"), name="one_job_per_subject")
                ],
            },
        ),
    ]
