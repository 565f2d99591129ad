import pytest

from pawannot.annotation.batches import set_state
from pawannot.annotation.exclusions import exclude, readmit
from pawannot.annotation.models import Seat, Vote
from tests.support.factories import make_annotators
from tests.support.labelling import Labeller, expire_leases, make_study, open_batch

pytestmark = pytest.mark.django_db


@pytest.fixture
def one_seat():
    """A batch with a single seat, and two people who could take it."""
    users = make_annotators(2)
    return open_batch(make_study(panel_size=1), users, size=1), *map(Labeller, users)


def counted():
    return list(Seat.objects.exclude(answer="").values_list("annotator__name", "answer"))


def test_a_repeat_changes_nothing_and_another_answer_is_a_revision(one_seat):
    _, labeller, _ = one_seat
    task = labeller.task()
    assert [labeller.vote(task, answer) for answer in ("heads", "heads", "tails")] == [{"counted": True}] * 3
    assert list(Vote.objects.order_by("id").values_list("answer", flat=True)) == ["heads", "tails"]
    assert counted() == [("tester-00", "tails")]


@pytest.mark.parametrize("answer", ["in_cup", "Heads", " heads", "heads\0", ["heads"], {"a": 1}])
def test_an_answer_outside_the_vocabulary_is_refused(one_seat, answer):
    _, labeller, _ = one_seat
    labeller.vote(labeller.task(), answer, status=400)
    assert not Vote.objects.exists()


def test_anothers_task_does_not_exist(one_seat):
    _, owner, other = one_seat
    task = owner.task()
    other.vote(task, status=404)
    assert other.report(task).status_code == 404
    assert other.api.get(task["video_url"]).status_code == 404
    assert other.api.get(task["scene"]["image_url"]).status_code == 404


def test_a_closed_batch_takes_a_late_vote_but_no_revision(one_seat):
    batch, labeller, _ = one_seat
    task = labeller.task()
    set_state(batch=batch, state="closed", actor=None)
    assert labeller.vote(task, "heads") == labeller.vote(task, "heads") == {"counted": True}
    labeller.vote(task, "tails", status=409)
    assert counted() == [("tester-00", "heads")]


def test_a_late_vote_waits_as_surplus_and_takes_the_next_free_seat(one_seat):
    batch, late, other = one_seat
    task = late.task()
    expire_leases(late.user)
    other.vote(other.task(), "tails")
    assert late.vote(task, "heads") == late.vote(task, "unreadable") == {"counted": False}

    exclude(study=batch.study, annotator=other.user, actor=None)
    assert counted() == [("tester-00", "unreadable")]
    readmit(study=batch.study, annotator=other.user, actor=None)
    assert counted() == [("tester-00", "unreadable")]
    assert Vote.objects.count() == 3


def test_exclusion_reopens_seats_and_can_be_undone(one_seat):
    batch, suspect, other = one_seat
    task = suspect.task()
    suspect.vote(task, "heads")
    assert other.idle() == ("done", "finished")
    exclude(study=batch.study, annotator=suspect.user, actor=None)
    assert suspect.vote(task, "tails") == {"counted": False}
    assert counted() == []
    assert suspect.idle() == ("done", "finished")
    assert other.ask()["state"] == "ready"

    readmit(study=batch.study, annotator=suspect.user, actor=None)
    assert counted() == []
    set_state(batch=batch, state="paused", actor=None)
    assert counted() == [("tester-00", "tails")]


def test_the_clip_seeks_and_its_headers_tell_nothing(one_seat):
    _, labeller, _ = one_seat
    url = labeller.task()["video_url"]
    whole = b"".join(labeller.api.get(url, HTTP_ACCEPT="video/*").streaming_content)
    part = labeller.api.get(url, HTTP_RANGE="bytes=10-19")
    assert (part.status_code, b"".join(part.streaming_content)) == (206, whole[10:20])
    assert part["Content-Type"] == "video/mp4"
    assert not {"ETag", "Last-Modified", "Content-Disposition"} & set(part.headers)
    assert labeller.api.get(url, HTTP_RANGE="bytes=99999999-").status_code == 416
