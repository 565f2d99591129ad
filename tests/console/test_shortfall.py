import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pawannot.annotation.models import Seat
from pawannot.catalog.models import Rollout
from tests.support.factories import make_annotators, make_run
from tests.support.labelling import Labeller, make_study, open_batch


def shortfalls(admin, batch):
    return admin.get(f"batches/{batch.id}/")["shortfalls"]


def test_too_few_members_until_more_are_added(admin):
    study, people = make_study(), make_annotators(7)
    names = [person.name for person in people]
    batch = admin.call("post", f"studies/{study.id}/batches/", {"annotators": names[:5]})
    assert batch["shortfalls"] == [
        "It has 5 eligible members, too few for 4 videos. It needs at least 2 more annotators."
    ]
    assert admin.call("patch", f"batches/{batch['id']}/", {"add": names[5:]})["shortfalls"] == []


def test_a_removed_member_s_votes_still_fill_their_seats(admin):
    people = make_annotators(7)
    batch = open_batch(make_study(), people)
    leaver = Labeller(people[0])
    leaver.vote(leaver.task())
    changed = admin.call("patch", f"batches/{batch.id}/", {"remove": [people[0].name]})
    assert (changed["votes"], changed["members"][0]["status"]) == (1, "removed")
    assert "6 eligible members, too few for 3 videos" in changed["shortfalls"][0]


def test_it_says_what_became_of_the_members(admin):
    study, people = make_study(), make_annotators(7)
    outside = make_run(study.benchmark, "outside").rollouts.filter(scene__name="coin")[0]
    practice = {"rollout": outside.id, "kind": "practice", "answer": "tails"}
    admin.call("post", f"studies/{study.id}/known-clips/", practice)
    batch = open_batch(study, people)
    Labeller(people[0]).label_everything()
    admin.call("put", f"studies/{study.id}/exclusions/{people[1].id}/", {})
    admin.call("patch", f"users/{people[2].id}/", {"is_active": False})
    assert "4 eligible members (1 failed practice, 1 excluded, 1 deactivated)" in shortfalls(admin, batch)[0]


def test_quotas_that_do_not_cover_the_seats(admin):
    batch = open_batch(make_study(), make_annotators(7))
    crowd = admin.call("put", f"batches/{batch.id}/crowd/", {"quota": 3, "completion_code": "THANKS"})
    assert crowd["link"].startswith("http://testserver/join/")
    assert shortfalls(admin, batch) == [
        "The quota leaves its members 21 clips, for 28 open seats. "
        "It needs at least 3 more annotators, who can join by its link."
    ]
    admin.call("delete", f"batches/{batch.id}/crowd/")
    assert admin.get(f"batches/{batch.id}/crowd/") == {"link": "", "quota": 3, "completion_code": "THANKS"}


def test_reported_then_parked_then_retried(admin):
    people = make_annotators(7)
    batch = open_batch(make_study(), people)
    same_clip = {labeller: labeller.task() for labeller in map(Labeller, people[:3])}
    for count, (labeller, task) in enumerate(same_clip.items(), 1):
        labeller.report(task)
        (reason,) = shortfalls(admin, batch)
        assert ("1 parked clip" if count == 3 else f"at least {count} more annotator") in reason
    (clip,) = admin.get(f"studies/{batch.study_id}/board/")["troubled"]["clips"]
    assert [report["annotator"] for report in clip["reports"]] == [person.name for person in people[:3]]
    assert clip["name"] == f"coin/r00{Rollout.objects.get(id=clip['rollout']).repeat_index} of generator-a"
    assert admin.call("post", f"batches/{batch.id}/retry/", {"panels": [clip["panel"]]}) == {"clips": 1}
    assert shortfalls(admin, batch) == []


def test_a_batch_that_was_closed_early(admin):
    batch = open_batch(make_study(), make_annotators(7))
    closed = admin.call("patch", f"batches/{batch.id}/", {"state": "closed"})
    assert closed["shortfalls"] == ["It was closed 28 votes short. Reopen it to go on."]


@pytest.fixture
def small_batch(db):
    people = make_annotators(4)
    return open_batch(make_study(rollouts=1, panel_size=3), people), [Labeller(person) for person in people]


@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(
        st.tuples(st.integers(0, 3), st.sampled_from(["vote", "report", "remove", "exclude"])), max_size=6
    )
)
def test_a_batch_ends_full_exactly_when_no_shortfall_was_named(admin, small_batch, history):
    batch, labellers = small_batch
    with transaction.atomic():
        for who, action in history:
            labeller = labellers[who]
            if action == "remove":
                admin.call("patch", f"batches/{batch.id}/", {"remove": [labeller.user.name]})
            elif action == "exclude":
                admin.call("put", f"studies/{batch.study_id}/exclusions/{labeller.user.id}/", {})
            else:
                for task in labeller.ask()["tasks"]:
                    getattr(labeller, action)(task)
        foretold = shortfalls(admin, batch)
        for labeller in labellers:
            labeller.label_everything()
        assert bool(foretold) == Seat.objects.filter(answer="").exists()
        transaction.set_rollback(True)
