"""A batch that is ready to label, and annotators who work on it through the API."""

from datetime import timedelta

from django.utils import timezone
from rest_framework.test import APIClient

from pawannot.accounts.tokens import issue_token
from pawannot.annotation.batches import create_batch
from pawannot.annotation.models import Task
from pawannot.annotation.studies import create_study
from pawannot.jobs.worker import work_until_done
from tests.support.factories import make_benchmark, make_run


def make_study(rollouts=2, **options):
    """Two scenes, so twice `rollouts` videos."""
    benchmark = make_benchmark(rollouts=rollouts)
    make_run(benchmark)
    return create_study(name="study", benchmark=benchmark, actor=None, **options)


def open_batch(study, annotators, size=None):
    batch = create_batch(study=study, annotators=annotators, size=size, actor=None)
    work_until_done("clip", batch.id)
    return batch


def expire_leases(user):
    held = Task.objects.filter(member__annotator=user, lease_until__isnull=False)
    held.update(lease_until=timezone.now() - timedelta(seconds=1))


class Labeller:
    def __init__(self, user):
        self.user = user
        self.api = APIClient(HTTP_AUTHORIZATION=f"Token {issue_token(user=user, actor=None)}")

    def ask(self, count=1):
        reply = self.api.post("/api/v1/tasks/next/", {"count": count}, format="json")
        assert reply.status_code == 200, reply.content
        return reply.json()

    def task(self):
        return self.ask()["tasks"][0]

    def idle(self):
        reply = self.ask()
        return reply["state"], reply.get("reason")

    def vote(self, task, answer=None, status=200):
        ballot = {"answer": answer or task["answers"][0]}
        reply = self.api.put(f"/api/v1/tasks/{task['id']}/vote/", ballot, format="json")
        assert reply.status_code == status, reply.content
        return reply.json()

    def report(self, task):
        return self.api.post(f"/api/v1/tasks/{task['id']}/report/", {"problem": "Black"}, format="json")

    def label_everything(self):
        """Returns the tasks that were answered."""
        done = []
        while tasks := self.ask(3)["tasks"]:
            self.vote(tasks[0])
            done.append(tasks[0])
        return done
