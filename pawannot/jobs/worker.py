"""Doing jobs. Commands, the server's own worker and Celery all come through `work`."""

import logging
import threading
import time
from collections.abc import Callable

from django.conf import settings
from django.db import connection
from django.utils.module_loading import import_string

from pawannot.jobs.models import Job
from pawannot.jobs.queue import Shift, is_free, pending, shift

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.5
PAUSE_AFTER_ERROR_SECONDS = 10


def work(kind: str, group: int) -> None:
    """Run the kind's handler, which claims and finishes jobs until none is free."""
    handler: Callable[[Shift], None] = import_string(settings.JOB_HANDLERS[kind])
    with shift(kind, group) as turn:
        handler(turn)


def work_until_done(kind: str, group: int) -> None:
    """For commands: with no broker, return only once the work is done, by whichever process."""
    while not settings.BROKER_URL and pending(kind, group).exists():
        work(kind, group)
        if pending(kind, group).exists():
            time.sleep(POLL_SECONDS)


def groups_with_free_jobs(kind: str) -> list[int]:
    return list(Job.objects.filter(is_free(), kind=kind).values_list("group", flat=True).distinct())


def start_in_process_worker() -> None:
    """One thread a kind, so that a long judging run never keeps annotators waiting for clips."""
    for kind in settings.JOB_HANDLERS:
        threading.Thread(target=work_forever, args=[kind], name=f"{kind} jobs", daemon=True).start()


def work_forever(kind: str) -> None:
    while True:
        try:
            for group in groups_with_free_jobs(kind):
                work(kind, group)
        except Exception:
            logger.exception("The %s jobs stopped, and will be tried again", kind)
            connection.close()
            time.sleep(PAUSE_AFTER_ERROR_SECONDS)
        time.sleep(POLL_SECONDS)
