from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from pawannot.annotation.models import Task
from tests.support.factories import make_annotators, make_benchmark, make_run
from tests.support.labelling import Labeller, expire_leases, make_study, open_batch


def test_progress_pace_and_expected_finish(admin):
    study, people = make_study(rollouts=3), make_annotators(7)
    open_batch(study, people, size=4)
    assert admin.get(f"studies/{study.id}/board/")["pace"]["expected_finish"] is None
    for person, minutes_ago in zip(people, (300, 30, 10), strict=False):
        Labeller(person).label_everything()
        when = timezone.now() - timedelta(minutes=minutes_ago)
        Task.objects.filter(member__annotator=person).update(answered_at=when)
    board = admin.get(f"studies/{study.id}/board/")
    assert (board["progress"]["votes"], board["progress"]["votes_needed"], board["unbatched"]) == (12, 42, 2)
    # Eight votes in the last half hour, and sixteen to go in the batch.
    assert (board["pace"]["votes_per_hour"], board["pace"]["annotators"]) == (pytest.approx(16, rel=0.1), 2)
    time_left = datetime.fromisoformat(board["pace"]["expected_finish"]) - timezone.now()
    assert time_left.total_seconds() == pytest.approx(3600, rel=0.1)


def test_seats_stall_when_the_page_or_its_owner_goes_quiet(admin):
    study, people = make_study(), make_annotators(7)
    open_batch(study, people)
    gone, dozing, busy, starting = map(Labeller, people[:4])
    for labeller in (dozing, busy):
        labeller.vote(labeller.task())
    for labeller in (gone, dozing, busy, starting):
        labeller.ask(2)
    expire_leases(gone.user)
    answered = Task.objects.filter(member__annotator=dozing.user, answer__gt="")
    answered.update(answered_at=timezone.now() - timedelta(minutes=6))
    stalled = admin.get(f"studies/{study.id}/board/")["stalled"]
    assert [(held["annotator"], held["seats"]) for held in stalled] == [("tester-00", 2), ("tester-01", 2)]


@pytest.mark.parametrize(("sample", "videos"), [({}, 20), ({"per_scene": 3}, 6), ({"cells": 1}, 5)])
def test_the_estimate_is_the_size_that_the_study_gets(admin, sample, videos):
    benchmark = make_benchmark()
    for name in "ab":
        make_run(benchmark, name)
    wanted = {"benchmark": benchmark.id, "panel_size": 5, **sample}
    estimate = admin.call("post", "studies/estimate/", wanted)
    assert admin.get("studies/")["count"] == 0
    study = admin.call("post", "studies/", {"name": "s", **wanted})
    progress = admin.get(f"studies/{study['id']}/board/")["progress"]
    assert (estimate["videos"], estimate["votes"]) == (videos, 5 * videos)
    assert (progress["videos"], progress["votes_needed"]) == (videos, 5 * videos)
    # A quarter of a second of video, and three to answer.
    assert (estimate["hours"], estimate["is_measured"]) == (pytest.approx(5 * videos * 3.25 / 3600), False)


def test_the_estimate_learns_from_annotators(admin):
    study, (person,) = make_study(rollouts=25), make_annotators(1)
    open_batch(study, [person])
    Labeller(person).ask(50)
    Task.objects.update(milliseconds=9000)
    estimate = admin.call("post", "studies/estimate/", {"benchmark": study.benchmark_id})
    assert (estimate["seconds_per_clip"], estimate["is_measured"]) == (9, True)
