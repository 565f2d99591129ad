"""Whatever happens in whatever order, panels stay right and the batch can still finish."""

import random

import pytest

from pawannot.annotation.batches import change_members, set_state
from pawannot.annotation.clips import retry_parked
from pawannot.annotation.exclusions import exclude, readmit
from pawannot.annotation.models import Seat, Task, Vote
from tests.support.factories import make_annotators
from tests.support.labelling import Labeller, expire_leases, make_study, open_batch


def check_panels(study, acknowledged):
    latest = {(v.panel_id, v.annotator_id): v.answer for v in Vote.objects.order_by("id")}
    assert latest == acknowledged
    excluded = set(study.exclusions.values_list("annotator", flat=True))
    eligible = {key: answer for key, answer in latest.items() if key[1] not in excluded}
    seats = {(s.panel_id, s.annotator_id): s.answer for s in Seat.objects.exclude(annotator=None)}
    held = set(Task.objects.exclude(lease_until=None).values_list("panel", "member__annotator"))
    assert {key for key, answer in seats.items() if not answer} == held
    assert all(eligible[key] == answer for key, answer in seats.items() if answer)
    with_surplus = {panel for panel, _ in eligible.keys() - seats.keys()}
    assert not Seat.objects.filter(panel__in=with_surplus, annotator=None).exists()


@pytest.mark.django_db
@pytest.mark.parametrize("seed", range(6))
def test_any_history(seed):
    rng = random.Random(seed)
    study, users = make_study(rollouts=4, panel_size=3), make_annotators(6)
    batch = open_batch(study, users)
    labellers = [Labeller(user) for user in users]
    handed = {labeller: [] for labeller in labellers}
    acknowledged = {}

    for _ in range(120):
        labeller = rng.choice(labellers)
        user, task = labeller.user, rng.choice(handed[labeller] or [None])
        match rng.choice(
            ["ask"] * 4 + ["vote"] * 4 + ["expire"] * 3 + ["report", "exclude", "readmit", "admin"]
        ):
            case "ask":
                handed[labeller] += labeller.ask(rng.randint(1, 3))["tasks"]
            case "vote" if task:
                answer = rng.choice(task["answers"])
                labeller.vote(task, answer)
                acknowledged[Task.objects.get(public_id=task["id"]).panel_id, user.id] = answer
            case "report" if task:
                labeller.report(task)
            case "expire":
                expire_leases(user)
            case "exclude":
                exclude(study=study, annotator=user, actor=None)
            case "readmit":
                readmit(study=study, annotator=user, actor=None)
            case "admin":
                set_state(batch=batch, state=rng.choice(["open", "open", "paused"]), actor=None)
                change_members(batch=batch, add=users, remove=[user], actor=None)
        check_panels(study, acknowledged)

    set_state(batch=batch, state="open", actor=None)
    change_members(batch=batch, add=users, actor=None)
    retry_parked(batch=batch, panel_ids=list(batch.panels.values_list("id", flat=True)), actor=None)
    for labeller in labellers:
        readmit(study=study, annotator=labeller.user, actor=None)
        labeller.label_everything()
    assert Seat.objects.exclude(answer="").count() == 8 * 3
    assert {labeller.idle() for labeller in labellers} == {("done", "finished")}
