"""Adding jobs, and holding them under a lease while they are worked on."""

import logging
import threading
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import timedelta

from django.db import DatabaseError, connection, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from pawannot.jobs.models import Job

logger = logging.getLogger(__name__)

# Short, so that a killed process's jobs are soon free. A living process keeps renewing.
LEASE = timedelta(seconds=15)
# Set when the process is asked to stop: what is claimed is finished, and nothing more is claimed.
stopping = threading.Event()


def enqueue(kind: str, group: int, subjects: Iterable[int]) -> None:
    """Add jobs, to be done in this order. One that is already there is left as it is."""
    jobs = [Job(kind=kind, group=group, subject=subject) for subject in subjects]
    Job.objects.bulk_create(jobs, ignore_conflicts=True, batch_size=5000)


def pending(kind: str, group: int) -> QuerySet[Job]:
    return Job.objects.filter(kind=kind, group=group)


def is_free() -> Q:
    return Q(lease_until=None) | Q(lease_until__lt=timezone.now())


@dataclass
class Shift:
    """One worker's turn at one group's jobs."""

    kind: str
    group: int
    token: uuid.UUID = field(default_factory=uuid.uuid4)

    def claim(self, count: int = 1) -> list[int]:
        """Take up to `count` free jobs and return their subjects; none when there are no more."""
        if stopping.is_set():
            return []
        free = pending(self.kind, self.group).filter(is_free())
        with transaction.atomic():
            jobs = dict(
                free.select_for_update(skip_locked=True).order_by("id").values_list("id", "subject")[:count]
            )
            Job.objects.filter(id__in=jobs).update(token=self.token, lease_until=timezone.now() + LEASE)
        return list(jobs.values())

    def finish(self, subject: int) -> bool:
        """Call in the transaction that stores the result. False: the job was cancelled or taken over."""
        deleted, _ = pending(self.kind, self.group).filter(subject=subject, token=self.token).delete()
        return bool(deleted)


@contextmanager
def shift(kind: str, group: int) -> Iterator[Shift]:
    """Keep the claimed jobs' leases alive, and at the end hand back the unfinished ones."""
    turn = Shift(kind, group)
    held = Job.objects.filter(token=turn.token)
    over = threading.Event()

    def renew() -> None:
        while not over.wait(LEASE.total_seconds() / 4):
            try:
                held.update(lease_until=timezone.now() + LEASE)
            except DatabaseError as error:
                logger.warning("Could not renew the leases of %s jobs: %s", kind, error)
            finally:
                connection.close()

    threading.Thread(target=renew, daemon=True).start()
    try:
        yield turn
    finally:
        over.set()
        held.update(token=None, lease_until=None)
