from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.utils import timezone

from pawannot.jobs.models import Job
from pawannot.jobs.queue import Shift, enqueue, pending, shift
from pawannot.jobs.worker import groups_to_start

pytestmark = pytest.mark.django_db(transaction=True)


def test_racing_workers_never_share_a_job():
    enqueue("clip", 1, range(200))

    def drain(_):
        turn, claimed = Shift("clip", 1), []
        while subjects := turn.claim(3):
            claimed += subjects
        connection.close()
        return claimed

    with ThreadPoolExecutor(4) as pool:
        assert sorted(job for claimed in pool.map(drain, range(4)) for job in claimed) == list(range(200))


def test_a_dead_workers_job_is_taken_over_and_its_late_result_refused():
    enqueue("clip", 1, [7, 7])
    dead, alive = Shift("clip", 1), Shift("clip", 1)
    assert (dead.claim(5), alive.claim(5)) == ([7], [])
    Job.objects.update(lease_until=timezone.now())
    assert alive.claim() == [7]
    assert (dead.finish(7), alive.finish(7)) == (False, True)
    assert not pending("clip", 1).exists()


def test_an_interrupted_shift_hands_its_jobs_back_at_once():
    enqueue("clip", 1, [3, 1, 2])
    with pytest.raises(KeyboardInterrupt), shift("clip", 1) as turn:
        turn.claim(2)
        raise KeyboardInterrupt
    assert Shift("clip", 1).claim(5) == [3, 1, 2]


def test_a_server_does_not_double_the_concurrency_of_a_running_command(settings):
    enqueue("verdict", 1, [1, 2])
    assert groups_to_start() == {("verdict", 1)}
    Shift("verdict", 1).claim()
    assert groups_to_start() == set()
    settings.BROKER_URL = "redis://127.0.0.1"
    assert groups_to_start() == {("verdict", 1)}
