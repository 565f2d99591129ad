import pytest

from evaluation.problems import Conflict
from pawannot.annotation.candidates import candidate_clips
from pawannot.annotation.exclusions import exclude
from pawannot.annotation.known_clips import add_known_clip, remove_known_clip
from pawannot.annotation.models import Seat, Vote
from pawannot.annotation.studies import set_quality
from pawannot.catalog.models import Rollout
from pawannot.reports.choices import choose
from pawannot.reports.results import Results
from tests.support.factories import make_user
from tests.support.labelling import Labeller, make_study, open_batch

pytestmark = pytest.mark.django_db


def with_known_clips(kind, count):
    study = make_study(rollouts=4, panel_size=1)
    for rollout in Rollout.objects.filter(scene__name="coin", repeat_index__lt=count):
        add_known_clip(study=study, rollout=rollout, kind=kind, answer="tails", explanation="Why", actor=None)
    labeller = Labeller(make_user("tester"))
    open_batch(study, [labeller.user])
    return study, labeller


def practise(labeller, *answers):
    tasks = labeller.ask(10)["tasks"]
    assert [task["practice"] for task in tasks] == [True] * len(answers)
    return [labeller.vote(task, answer)["feedback"] for task, answer in zip(tasks, answers, strict=True)]


def test_practice_gives_feedback_and_a_second_try():
    _, labeller = with_known_clips("practice", 2)
    assert practise(labeller, "tails", "heads") == [
        {"correct": True, "answer": "tails", "explanation": "Why"},
        {"correct": False, "answer": "tails", "explanation": "Why"},
    ]
    practise(labeller, "tails", "tails")
    assert [task["practice"] for task in labeller.label_everything()] == [False] * 6


@pytest.mark.parametrize(
    ("kind", "sentence"), [("practice", "80% of 2 practice clips"), ("gold", "set aside 2 gold clips")]
)
def test_the_methods_say_how_annotators_were_screened(kind, sentence):
    study, labeller = with_known_clips(kind, 2)
    assert "excluded" not in Results(choose()).methods
    exclude(study=study, annotator=labeller.user, actor=None)
    methods = Results(choose()).methods
    assert sentence in methods
    assert "We excluded 1 annotator, whose votes are not counted." in methods


def test_the_methods_do_not_overstate_a_sample_that_the_scenes_could_not_fill():
    make_study(rollouts=2, per_scene=20)
    assert "4 videos (up to 20 a scene" in Results(choose()).methods


def test_failing_twice_ends_the_work_and_feedback_cannot_be_copied():
    _, labeller = with_known_clips("practice", 1)
    task = labeller.task()
    labeller.vote(task, "heads")
    labeller.vote(task, "tails", status=409)
    assert labeller.report(labeller.task()).status_code == 204
    assert labeller.idle() == ("done", "practice_failed")
    assert not Seat.objects.exclude(annotator=None).exists()


def test_gold_looks_like_its_neighbours_and_counts_in_no_panel():
    study, labeller = with_known_clips("gold", 2)
    set_quality(study=study, pass_mark=80, gold_rate=100, actor=None)
    tasks = labeller.label_everything()
    assert [task["scene"]["id"] for task in tasks] == ["coin"] * 4 + ["cup"] * 4
    assert len({str(task).replace(task["id"], "") for task in tasks[:4]}) == 1
    assert all(labeller.vote(task) == {"counted": True} for task in tasks)
    assert Vote.objects.count() == study.panels.count() == 6


def test_a_clip_that_people_have_seen_cannot_change_sides():
    study, labeller = with_known_clips("practice", 1)
    practise(labeller, "tails")
    with pytest.raises(Conflict):
        remove_known_clip(clip=study.known_clips.get(), actor=None)
    labeller.vote(labeller.task())
    with pytest.raises(Conflict):
        add_known_clip(
            study=study, rollout=Vote.objects.get().panel.rollout, kind="gold", answer="heads", actor=None
        )


def test_the_progress_total_does_not_move_when_gold_is_handed_out():
    study, labeller = with_known_clips("gold", 2)
    set_quality(study=study, pass_mark=80, gold_rate=100, actor=None)
    totals = set()
    while tasks := labeller.ask()["tasks"]:
        totals.add(labeller.api.get("/api/v1/tasks/progress/").json()["total"])
        labeller.vote(tasks[0])
    assert totals == {8}


def test_a_study_of_whole_cells_keeps_them_whole():
    study = make_study(cells=1)
    drawn = study.panels.first().rollout
    with pytest.raises(Conflict, match="whole"):
        add_known_clip(study=study, rollout=drawn, kind="gold", answer="unreadable", actor=None)
    assert not candidate_clips(study, drawn.scene).exists()
