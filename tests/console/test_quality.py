import pytest

from pawannot.annotation.candidates import candidate_clips
from pawannot.annotation.models import Task
from tests.support.factories import make_annotators, make_run
from tests.support.labelling import Labeller, make_study, open_batch


def column(admin, study, key):
    return [person[key] for person in admin.get(f"studies/{study.id}/annotators/")]


def test_agreement_with_the_rest_through_an_exclusion_and_its_undoing(admin):
    study, people = make_study(rollouts=1), make_annotators(4)
    open_batch(study, people)
    # On the coin and on the cup. The two no-outcome answers are one.
    ballots = [("heads", "unreadable"), ("heads", "out_of_schema"), ("tails", "miss")]
    for labeller, answers in zip(map(Labeller, people), ballots, strict=False):
        for answer in answers:
            labeller.vote(task := labeller.task(), answer)
    assert column(admin, study, "agreement") == [50, 50, 0, None]

    lowest_first = admin.client.get(f"/console/studies/{study.id}/annotators/?order=agreement").context[
        "page"
    ]
    assert [person.name[-1] for person in lowest_first] == list("2013")

    labeller.vote(task, "unreadable")
    exclusion = f"studies/{study.id}/exclusions/{people[2].id}/"
    admin.call("put", exclusion, {"reason": "Guessing"})
    assert column(admin, study, "agreement") == [100, 100, 50, None]
    assert column(admin, study, "votes") == [2, 2, 2, 0]
    assert column(admin, study, "exclusion_reason") == ["", "", "Guessing", ""]
    assert admin.get(f"studies/{study.id}/board/")["progress"]["votes"] == 4

    admin.call("delete", exclusion)
    assert column(admin, study, "agreement") == [75, 75, 50, None]


def test_gold_accuracy_and_time_per_clip(admin):
    study, people = make_study(rollouts=3), make_annotators(1)
    outside = make_run(study.benchmark, "outside").rollouts.filter(scene__name="coin")
    for rollout, answer in zip(outside, ["heads", "heads", "tails"], strict=True):
        gold = {"rollout": rollout.id, "kind": "gold", "answer": answer}
        clip = admin.call("post", f"studies/{study.id}/known-clips/", gold)
    assert admin.call("patch", f"studies/{study.id}/", {"gold_rate": 100})["pass_mark"] == 80
    open_batch(study, people)
    Labeller(people[0]).label_everything()
    Task.objects.update(milliseconds=60_000)
    for task, seconds in zip(Task.objects.filter(known_clip=None), [1, 2, 3, 4, 5, 600], strict=True):
        Task.objects.filter(id=task.id).update(milliseconds=1000 * seconds)
    (person,) = admin.get(f"studies/{study.id}/annotators/")
    assert (person["votes"], person["gold_answered"], person["gold_right"]) == (6, 3, 2)
    assert person["median_seconds"] == pytest.approx(3.5)

    admin.call("put", f"known-clips/{clip['id']}/", {"answer": "heads"})
    assert column(admin, study, "gold_right") == [3]


def test_candidates_are_unmet_and_those_outside_the_study_come_first(admin):
    study, people = make_study(), make_annotators(1)
    make_run(study.benchmark, "outside")
    open_batch(study, people)
    Labeller(people[0]).task()
    offered = candidate_clips(study, study.benchmark.scenes.get(name="coin"))
    assert [rollout.run.name for rollout in offered] == ["outside", "outside", "generator-a"]
    assert Task.objects.get().rollout not in offered
