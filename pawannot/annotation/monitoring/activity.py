"""The answers given lately, found without an index that every vote would have to write to."""

from datetime import datetime

from django.db.models import Max, QuerySet

from pawannot.annotation.models import Task

LATEST_TASKS = 20_000


def answered_since(study_id: int, moment: datetime) -> QuerySet[Task]:
    """Among the tasks that were handed out last, which are plenty to take a pace from."""
    newest = Task.objects.aggregate(id=Max("id"))["id"] or 0
    latest = Task.objects.filter(id__gt=newest - LATEST_TASKS)
    return latest.filter(member__batch__study=study_id, answered_at__gt=moment)
