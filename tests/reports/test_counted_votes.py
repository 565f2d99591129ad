"""The kept reading must always equal a fresh one."""

import random

import pytest

from pawannot.annotation.exclusions import exclude, readmit
from pawannot.annotation.models import Seat
from pawannot.reports.counted_votes import study_panels
from pawannot.reports.live import agreement_so_far
from tests.support.factories import make_annotators
from tests.support.labelling import Labeller, expire_leases, make_study, open_batch
from tests.support.results import make_results

pytestmark = pytest.mark.django_db


def counted(study):
    """Votes for each scene's first and second label."""
    counts = study_panels(study).counts
    assert counts.sum() == Seat.objects.exclude(answer="").count()
    return counts[:, :2].sum(axis=0).tolist()


def start(people):
    study, users = make_study(rollouts=1, panel_size=1, min_votes=1), make_annotators(people)
    open_batch(study, users, size=1)
    return study, *map(Labeller, users)


def test_votes_revisions_and_exclusions_show_at_once():
    study, labeller = start(1)
    assert counted(study) == [0, 0]
    labeller.vote(task := labeller.task())
    assert counted(study) == [1, 0]
    labeller.vote(task, task["answers"][1])
    assert counted(study) == [0, 1]
    exclude(study=study, annotator=labeller.user, actor=None)
    assert counted(study) == [0, 0]
    readmit(study=study, annotator=labeller.user, actor=None)
    assert counted(study) == [0, 1]


def test_a_surplus_vote_shows_when_it_takes_a_freed_seat():
    study, late, holder = start(2)
    task = late.task()
    expire_leases(late.user)
    held = holder.task()
    assert counted(study) == [0, 0]
    assert late.vote(task) == {"counted": False}
    assert counted(study) == counted(study) == [0, 0]
    holder.report(held)
    assert counted(study) == [1, 0]


@pytest.mark.parametrize("seed", range(3))
def test_the_reading_keeps_up_with_any_order_of_events(seed):
    draw, users = random.Random(seed), make_annotators(5)
    study = make_study(rollouts=2, panel_size=2, min_votes=1)
    open_batch(study, users)
    labellers, handed_out = list(map(Labeller, users)), []
    for _ in range(60):
        labeller = draw.choice(labellers)
        event = draw.choice(["claim", "expire", "vote", "vote"])
        if event == "expire":
            expire_leases(labeller.user)
        elif event == "claim" or not handed_out:
            handed_out += [(labeller, task) for task in labeller.ask(2)["tasks"]]
        else:
            labeller, task = draw.choice(handed_out)
            labeller.vote(task, draw.choice(task["answers"][:2]))
        stored = list(Seat.objects.values_list("answer", flat=True))
        expected = [
            sum(map(stored.count, labels)) for labels in (("heads", "in_cup"), ("tails", "rim_then_out"))
        ]
        assert counted(study) == expected


def test_the_board_gets_the_reports_numbers():
    found = agreement_so_far(make_results(videos=False))
    assert found.panels == {"pending": 0, "undecided": 2, "no_outcome": 0, "decisive": 4}
    assert found.judges["judge-a"].percent == 50
