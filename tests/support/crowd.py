"""Simulated annotators who work against a real server, over HTTP."""

import json
import random
import threading
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

import httpx

# These run inside the installation, where a command for each person would be slow.
ADD_ANNOTATORS = """
import json
from pawannot.accounts.tokens import issue_token
from tests.support.factories import make_user
print(json.dumps({{name: issue_token(user=make_user(name), actor=None) for name in {names}}}))
"""
OPEN_BATCH = """
from pawannot.accounts.models import User
from tests.support.labelling import make_study, open_batch
open_batch(make_study(rollouts={videos} // 2), list(User.objects.all()))
"""
STORED = """
import json
from pawannot.annotation.models import Seat, Task, Vote
latest = {(vote.panel_id, vote.annotator_id): vote.answer for vote in Vote.objects.order_by("id")}
tasks = Task.objects.values_list("public_id", "panel", "member__annotator")
print(json.dumps({
    "votes": {str(id_): latest.get((panel, annotator)) for id_, panel, annotator in tasks},
    "seats": list(Seat.objects.exclude(answer="").values_list("panel", "annotator")),
}))
"""
END_LEASES = """
from django.utils import timezone
from pawannot.annotation.models import Task
Task.objects.exclude(lease_until=None).update(lease_until=timezone.now())
"""


def in_shell(installation, code):
    return installation.run("shell", "--no-imports", "--command", code).stdout


class Crowd:
    def __init__(self, installation, tokens, seconds=300):
        self.installation = installation
        self.tokens = tokens
        self.deadline = time.monotonic() + seconds
        # Task id: the last answer that the server said it had saved.
        self.acknowledged = {}
        self.statuses = defaultdict(int)
        self.stop = threading.Event()

    @classmethod
    def of(cls, installation, names):
        installation.run("user", "list")
        return cls(installation, json.loads(in_shell(installation, ADD_ANNOTATORS.format(names=names))))

    @classmethod
    def with_study(cls, installation, annotators, videos):
        crowd = cls.of(installation, [f"tester-{number:02d}" for number in range(annotators)])
        in_shell(installation, OPEN_BATCH.format(videos=videos))
        return crowd

    def answer(self, name, task, client, rng):
        return rng.choice(task["answers"][:2])

    def connect(self, name):
        headers = {"Authorization": f"Token {self.tokens[name]}"}
        return httpx.Client(
            base_url=f"{self.installation.url}/api/v1/", headers=headers, timeout=120, verify=False
        )

    def call(self, client, method, path, body):
        """Tries again while the server is down, as the labelling page does. None once told to stop."""
        while not self.stop.is_set():
            assert time.monotonic() < self.deadline, "timed out"
            try:
                reply = client.request(method, path, json=body)
            except httpx.TransportError:
                time.sleep(0.2)
                continue
            self.statuses[reply.status_code] += 1
            assert reply.status_code == 200, reply.text
            return reply.json()
        return None

    def label(self, name, leave_after=None, repeats=0.0):
        """Work until done, or drop out with clips still held. Some votes are sent twice or revised."""
        rng, cast = random.Random(name), 0
        with self.connect(name) as client:
            while (reply := self.call(client, "POST", "tasks/next/", {"count": 3})) and reply[
                "state"
            ] != "done":
                if cast == leave_after:
                    return
                if not reply["tasks"]:
                    time.sleep(0.3)
                    continue
                task, cast = reply["tasks"][0], cast + 1
                for _ in range(1 + (rng.random() < repeats)):
                    ballot = {"answer": self.answer(name, task, client, rng)}
                    if self.call(client, "PUT", f"tasks/{task['id']}/vote/", ballot):
                        self.acknowledged[task["id"]] = ballot["answer"]

    def start(self, plan=lambda number: {}):
        pool = ThreadPoolExecutor(len(self.tokens))
        return [pool.submit(self.label, name, **plan(number)) for number, name in enumerate(self.tokens)]

    def stored(self):
        return json.loads(in_shell(self.installation, STORED))

    def assert_nothing_lost(self):
        assert self.acknowledged
        assert self.acknowledged.items() <= self.stored()["votes"].items()

    def assert_seven_everywhere(self, videos):
        panels = defaultdict(list)
        for panel, annotator in self.stored()["seats"]:
            panels[panel].append(annotator)
        assert [(len(people), len(set(people))) for people in panels.values()] == [(7, 7)] * videos
