"""Doing jobs. Commands, the server's own worker and Celery all come through `work`."""

import logging
import threading
import time
from collections.abc import Callable

from django.conf import settings
from django.db import connection
from django.utils.module_loading import import_string

from pawannot.jobs.models import Job
from pawannot.jobs.queue import Shift, is_free, pending, shift, stopping

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.5
PAUSE_AFTER_ERROR_SECONDS = 10

# The (kind, group) pairs that this process is working on.
busy: set[tuple[str, int]] = set()
busy_lock = threading.Lock()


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


def work_in_background(kind: str, group: int) -> None:
    """`work`, unless this process is at it already. After an error, the jobs are tried again later."""
    with busy_lock:
        if (kind, group) in busy:
            return
        busy.add((kind, group))
    try:
        work(kind, group)
    except Exception:
        logger.exception("The %s jobs of group %s stopped, and will be tried again", kind, group)
        stopping.wait(PAUSE_AFTER_ERROR_SECONDS)
    finally:
        connection.close()
        busy.remove((kind, group))


def groups_to_start() -> set[tuple[str, int]]:
    """Celery workers share a group. With no broker, one that another process has is left to it."""
    groups = Job.objects.values_list("kind", "group").distinct()
    taken = set() if settings.BROKER_URL else set(groups.filter(token__isnull=False).exclude(is_free()))
    return set(groups.filter(is_free())) - taken - busy


def watch_for_jobs(start: Callable[[str, int], object]) -> None:
    """In a thread, call `start` for each group that has free jobs."""

    def watch() -> None:
        while not stopping.wait(POLL_SECONDS):
            try:
                for kind, group in groups_to_start():
                    start(kind, group)
            except Exception as error:
                logger.warning("Could not start waiting jobs: %s", error)
                connection.close()

    threading.Thread(target=watch, name="job watcher", daemon=True).start()


def start_in_process_worker() -> None:
    """A thread for each group, so that a long judging run never keeps annotators waiting for clips."""
    watch_for_jobs(
        lambda *group: threading.Thread(target=work_in_background, args=group, daemon=True).start()
    )
