import threading
import uuid
from dataclasses import replace

import pytest
from django.core.files.storage import default_storage
from django.db import connection
from django.utils import timezone

from evaluation.paweval.prompts import Prompts
from evaluation.paweval.settings import JudgeSettings
from evaluation.problems import Conflict, Refusal
from evaluation.vlm import Endpoint
from evaluation.vlm.client import Client
from pawannot.catalog.models import Rollout
from pawannot.jobs.models import Job
from pawannot.jobs.worker import work
from pawannot.judging.judges import configure_judge
from pawannot.judging.models import Judge, Verdict
from pawannot.judging.progress import judge_progress
from pawannot.judging.work import start_judging, stop_judging
from tests.support.endpoint import error, first_label, readout
from tests.support.factories import make_benchmark, make_run, make_video
from tests.support.installation import wait_until
from tests.support.judging import KEY, readouts

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def benchmark(endpoint):
    endpoint.respond = first_label
    benchmark = make_benchmark()
    make_run(benchmark)
    return benchmark


def make_judge(endpoint, name="vlm", **settings):
    return configure_judge(name=name, settings=JudgeSettings(Endpoint(endpoint.url, name), **settings))


def judge_all(judge, benchmark):
    start_judging(judge=judge, benchmark=benchmark)
    work("verdict", judge.id)
    return judge_progress(judge)


def in_background(judge):
    thread = threading.Thread(target=lambda: (work("verdict", judge.id), connection.close()))
    thread.start()
    return thread


def hold_replies(endpoint):
    released = threading.Event()
    endpoint.respond = lambda call: released.wait() and first_label(call)
    return released


def test_judges_stand_side_by_side_and_skip_rollouts_with_no_video(endpoint, benchmark):
    make_run(benchmark, "imported", videos=False)
    progress = judge_all(make_judge(endpoint), benchmark)
    assert (progress.state, progress.judged, progress.failed, progress.tokens) == ("idle", 10, 0, 2200)
    judge_all(make_judge(endpoint, "other", audit=False), benchmark)
    assert set(Verdict.objects.values_list("judge__name", "answer", "trust")) == {
        *(("vlm", label, "TRUSTED") for label in ("heads", "in_cup")),
        *(("other", label, "") for label in ("heads", "in_cup")),
    }
    assert len(endpoint.calls) == 30


def test_settings_are_frozen_once_they_have_given_a_verdict(endpoint, benchmark):
    judge = make_judge(endpoint, prompts=Prompts("Which?"))
    judge_all(make_judge(endpoint), benchmark)
    with pytest.raises(Conflict, match="other settings: prompt_hash was"):
        make_judge(endpoint, prompts=Prompts("Which?"))
    assert make_judge(endpoint, concurrency=2, audit=False, timeout=5, max_tokens=9000).id == judge.id


def test_an_imported_judge_is_neither_started_nor_given_an_endpoint(endpoint, benchmark):
    with pytest.raises(Refusal, match="no endpoint"):
        start_judging(judge=Judge.objects.create(name="imported"), benchmark=benchmark)
    with pytest.raises(Conflict, match="imported verdicts"):
        make_judge(endpoint, "imported")


def test_no_credit_is_recorded_and_no_readout_is_paid_for_twice(endpoint, benchmark):
    judge = make_judge(endpoint, concurrency=1)
    endpoint.respond = lambda call: error(402, "Top up") if call.number >= 5 else first_label(call)
    progress = judge_all(judge, benchmark)
    assert (progress.state, progress.judged, progress.queued) == ("stopped", 3, 0)
    assert "no credit" in progress.message
    endpoint.respond = first_label
    assert judge_all(judge, benchmark).state == "idle"
    assert (len(readouts(endpoint)), Verdict.objects.filter(trust="TRUSTED").count()) == (10, 10)


def test_failures_are_named_and_retried(endpoint, benchmark):
    judge = make_judge(endpoint, audit=False)
    endpoint.respond = lambda _: readout("heads") | {"observed_result": "\0\ud800"}
    assert judge_all(judge, benchmark).failures == {"unknown_label": 5}
    endpoint.respond, endpoint.calls = first_label, []
    assert (judge_all(judge, benchmark).judged, len(endpoint.calls)) == (10, 5)


def test_a_lost_file_fails_only_its_own_rollout(endpoint, benchmark):
    lost = make_video(frames=2)
    default_storage.delete(lost.original)
    Rollout.objects.filter(repeat_index=0).update(video=lost)
    progress = judge_all(make_judge(endpoint), benchmark)
    assert (progress.judged, progress.failures) == (8, {"undecodable_video": 2})


def test_a_process_without_the_key_touches_no_job(endpoint, benchmark, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("PAWBENCH_VLM_API_KEY", KEY)
        judge = make_judge(endpoint)
    progress = judge_all(judge, benchmark)
    assert (progress.state, progress.queued, endpoint.calls) == ("waiting_for_key", 10, [])
    monkeypatch.setenv("PAWBENCH_VLM_API_KEY", KEY)
    work("verdict", judge.id)
    assert judge_progress(judge).state == "idle"


def test_two_workers_share_a_run(endpoint, benchmark):
    judge, released = make_judge(endpoint, concurrency=1), hold_replies(endpoint)
    start_judging(judge=judge, benchmark=benchmark)
    workers = [in_background(judge) for _ in range(2)]
    wait_until(lambda: endpoint.in_flight == 2)
    assert judge_progress(judge).state == "running"
    released.set()
    for worker in workers:
        worker.join()
    assert (judge_progress(judge).judged, len(endpoint.calls)) == (10, 20)


def test_a_stop_keeps_the_reply_on_its_way_and_pays_for_no_more(endpoint, benchmark, monkeypatch):
    judge, released = make_judge(endpoint, concurrency=1), hold_replies(endpoint)
    # The reply comes only once the worker has noticed.
    monkeypatch.setattr(Client, "stop", lambda client, reason: (client.pace.stop(reason), released.set()))
    start_judging(judge=judge, benchmark=benchmark)
    worker = in_background(judge)
    wait_until(lambda: endpoint.calls)
    assert stop_judging(judge=judge) == 10
    worker.join()
    assert (judge_progress(judge).judged, len(endpoint.calls), Job.objects.count()) == (1, 1, 0)


@pytest.mark.parametrize("change", ["video", "settings"])
def test_a_reply_is_dropped_if_what_it_was_about_has_changed(endpoint, benchmark, change):
    judge, released = make_judge(endpoint, concurrency=1), hold_replies(endpoint)
    start_judging(judge=judge, benchmark=benchmark, limit=1)
    worker = in_background(judge)
    wait_until(lambda: endpoint.calls)
    if change == "video":
        Rollout.objects.update(video=make_video(frames=2))
    else:
        stop_judging(judge=judge)
        configure_judge(name=judge.name, settings=replace(judge.as_settings(), prompts=Prompts("Which?")))
    released.set()
    worker.join()
    assert not Verdict.objects.exists()


def test_a_trial_does_not_take_on_a_whole_queued_run(endpoint, benchmark):
    judge = make_judge(endpoint)
    start_judging(judge=judge, benchmark=benchmark)
    with pytest.raises(Conflict, match="8 other videos queued"):
        start_judging(judge=judge, benchmark=benchmark, limit=2)


def test_a_killed_workers_readout_is_not_paid_for_again(endpoint, benchmark):
    judge = make_judge(endpoint)
    start_judging(judge=judge, benchmark=benchmark, limit=1)
    job = Job.objects.get()
    Verdict.objects.create(judge=judge, rollout_id=job.subject, answer="tails", provenance={})
    Job.objects.update(token=uuid.uuid4(), lease_until=timezone.now())
    work("verdict", judge.id)
    assert [call.is_audit for call in endpoint.calls] == [True]
    assert Verdict.objects.values_list("answer", "trust").get() == ("tails", "TRUSTED")


def test_a_worker_with_a_stale_key_does_not_stop_one_with_a_good_key(endpoint, benchmark, monkeypatch):
    judge, released = make_judge(endpoint, concurrency=1), threading.Event()
    endpoint.respond = lambda call: (
        error(401, "Stale") if "Authorization" in call.headers else released.wait() and first_label(call)
    )
    start_judging(judge=judge, benchmark=benchmark)
    good = in_background(judge)
    wait_until(lambda: Job.objects.exclude(token=None).count() == 5 and endpoint.calls)
    monkeypatch.setenv("PAWBENCH_VLM_API_KEY", KEY)
    stale = in_background(judge)
    wait_until(lambda: len(endpoint.calls) == 2 and Job.objects.filter(token=None).count() == 5)
    released.set()
    good.join()
    stale.join()
    assert (judge_progress(judge).state, judge_progress(judge).judged) == ("idle", 10)
