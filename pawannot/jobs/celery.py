"""Celery workers. A message only says where there is work, so losing the broker's contents loses none."""

import os
import socket

from celery import Celery, signals
from django.conf import settings

from pawannot.jobs.queue import stopping
from pawannot.jobs.worker import watch_for_jobs, work_in_background

# Tasks wait on endpoints and on decoder processes, so threads are enough.
GROUPS_AT_ONCE = 8

app = Celery("pawannot", broker=settings.BROKER_URL)
app.conf.update(task_default_queue="pawannot", task_ignore_result=True, worker_hijack_root_logger=False)


@app.task(name="pawannot.work")
def work_task(kind: str, group: int) -> None:
    work_in_background(kind, group)


def run_worker() -> None:
    signals.worker_shutting_down.connect(lambda **_: stopping.set(), weak=False)
    # An idle worker keeps announcing free jobs, so every worker joins in, and one that died is made up for.
    watch_for_jobs(lambda *group: work_task.apply_async(group, expires=10))
    app.worker_main(
        [
            "--quiet",
            "worker",
            "--pool=threads",
            f"--concurrency={GROUPS_AT_ONCE}",
            f"--hostname={os.getpid()}@{socket.gethostname()}",
            "--without-gossip",
            "--without-mingle",
        ]
    )
