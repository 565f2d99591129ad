from itertools import groupby

import pytest
from django.core.files.storage import default_storage
from django.db import IntegrityError, transaction

from evaluation.problems import Conflict, Refusal
from pawannot.annotation.batches import change_members, create_batch, set_state
from pawannot.annotation.clips import retry_parked
from pawannot.annotation.models import Seat
from pawannot.annotation.studies import create_study
from pawannot.catalog.models import Video
from tests.support.factories import make_annotators, make_user
from tests.support.labelling import Labeller, expire_leases, make_study, open_batch

pytestmark = pytest.mark.django_db


def crew(count, study, size=None):
    users = make_annotators(count)
    return open_batch(study, users, size), *map(Labeller, users)


def test_every_video_gets_seven_different_annotators_and_then_everyone_is_done():
    study = make_study()
    _, *labellers = crew(9, study)
    assert [len(labeller.label_everything()) for labeller in labellers] == [4] * 7 + [0] * 2
    for panel in study.panels.all():
        assert len({seat.annotator_id for seat in panel.seats.exclude(answer="")}) == 7
    assert {labeller.idle() for labeller in labellers} == {("done", "finished")}


def test_the_database_itself_forbids_an_eighth_seat_and_a_double_vote():
    _, first, *_ = crew(7, make_study())
    first.vote(first.task())
    seat = Seat.objects.get(annotator=first.user)
    with pytest.raises(IntegrityError), transaction.atomic():
        Seat.objects.create(panel=seat.panel, number=8, panel_size=7)
    with pytest.raises(IntegrityError), transaction.atomic():
        seat.panel.seats.filter(number=seat.number % 7 + 1).update(annotator=first.user, place=None)


def test_held_tasks_come_first_and_clips_come_in_blocks_of_one_scene():
    _, labeller = crew(1, make_study(rollouts=4))
    first = labeller.ask(2)["tasks"]
    everything = labeller.ask(20)["tasks"]
    assert everything[:2] == first
    assert [scene for scene, _ in groupby(task["scene"]["id"] for task in everything)] == ["coin", "cup"]
    assert everything[0]["answers"] == ["heads", "tails", "unreadable", "out_of_schema"]


def test_a_dropout_keeps_others_waiting_only_until_the_lease_ends():
    _, dropout, other = crew(2, make_study(rollouts=1, panel_size=1))
    dropout.task()
    assert len(other.label_everything()) == 1
    assert other.idle() == ("waiting", "held")
    expire_leases(dropout.user)
    assert len(other.label_everything()) == 1
    assert other.idle() == dropout.idle() == ("done", "finished")


def test_a_seat_that_ran_out_comes_back_to_its_holder_under_the_same_id():
    _, sleeper, other = crew(2, make_study(rollouts=1, panel_size=2))
    task = sleeper.task()
    expire_leases(sleeper.user)
    other.label_everything()
    assert task["id"] in [again["id"] for again in sleeper.label_everything()]


def test_asking_again_renews_the_lease():
    _, active, other = crew(2, make_study(rollouts=1, panel_size=1), size=1)
    task = active.task()
    expire_leases(active.user)
    assert active.task() == task
    assert other.idle() == ("waiting", "held")


def test_waiting_says_why():
    study = make_study()
    labeller = Labeller(make_user("tester"))
    assert labeller.idle() == ("done", "no_batch")
    create_batch(study=study, annotators=[labeller.user], size=1, actor=None)
    assert labeller.idle() == ("waiting", "preparing")


def test_pausing_closing_and_reopening():
    batch, labeller = crew(1, make_study(rollouts=1))
    labeller.task()
    set_state(batch=batch, state="paused", actor=None)
    assert labeller.idle() == ("waiting", "paused")
    set_state(batch=batch, state="closed", actor=None)
    assert labeller.idle() == ("done", "finished")
    set_state(batch=batch, state="open", actor=None)
    assert len(labeller.label_everything()) == 2


def test_a_removed_member_gives_back_their_seats():
    batch, leaver = crew(1, make_study(rollouts=1, panel_size=1))
    leaver.ask(2)
    newcomer = Labeller(make_user("newcomer"))
    change_members(batch=batch, add=[newcomer.user], remove=[leaver.user], actor=None)
    assert leaver.ask()["tasks"] == []
    assert len(newcomer.label_everything()) == 2


def test_batches_share_out_a_study_and_take_only_annotators():
    study, users = make_study(), make_annotators(1)
    with pytest.raises(Refusal, match="boss"):
        open_batch(study, [make_user("boss", "admin")])
    assert [open_batch(study, users, size).size for size in (3, None)] == [3, 1]
    with pytest.raises(Conflict):
        open_batch(study, users)
    assert len(Labeller(users[0]).label_everything()) == 4


def test_a_report_is_no_vote_and_three_park_the_clip():
    batch, *reporters, fourth = crew(4, make_study(rollouts=1, panel_size=1), size=1)
    for reporter in reporters:
        assert reporter.report(reporter.task()).status_code == 204
        assert reporter.idle() == ("done", "finished")
    assert "3 annotators" in batch.panels.get().parked_because
    assert fourth.idle() == ("done", "finished")
    assert not Seat.objects.exclude(answer="").exists()
    assert retry_parked(batch=batch, actor=None) == 1
    assert len(reporters[0].label_everything()) == 1


def test_a_clip_that_cannot_be_prepared_is_parked():
    study = make_study(rollouts=1)
    Video.objects.update(original="originals/gone.mp4")
    assert not default_storage.exists("originals/gone.mp4")
    batch, labeller = crew(1, study)
    assert all("could not be prepared" in panel.parked_because for panel in batch.panels.all())
    assert labeller.idle() == ("done", "finished")


def test_progress_is_the_members_share():
    _, first, *_ = crew(4, make_study(rollouts=4, panel_size=2))
    assert first.api.get("/api/v1/tasks/progress/").json() == {"answered": 0, "total": 4}
    first.label_everything()
    assert first.api.get("/api/v1/tasks/progress/").json() == {"answered": 8, "total": 8}


def test_a_second_study_of_prepared_clips_can_be_labelled_at_once():
    first = make_study()
    _, labeller = crew(1, first)
    labeller.label_everything()
    second = create_study(name="second", benchmark=first.benchmark, actor=None)
    create_batch(study=second, annotators=[labeller.user], actor=None)
    assert [task["scene"]["id"] for task in labeller.label_everything()] == ["coin"] * 2 + ["cup"] * 2
