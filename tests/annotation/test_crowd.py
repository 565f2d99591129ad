import pytest

from evaluation.problems import Conflict, Refusal
from pawannot.annotation import crowd
from pawannot.annotation.batches import change_members
from tests.support.factories import make_user
from tests.support.labelling import Labeller, make_study, open_batch

pytestmark = pytest.mark.django_db


@pytest.fixture
def batch():
    batch = open_batch(make_study(), [])
    crowd.open_to_crowd(batch=batch, quota=3, completion_code="C1A2B3", actor=None)
    return batch


def test_the_quota_ends_on_the_completion_code(batch):
    worker = Labeller(crowd.join(batch=batch, participant_id="5f3a9c", visitor=None))
    reply = worker.ask(10)
    assert len(reply["tasks"]) == 3
    assert "C1A2B3" not in str(reply)
    worker.label_everything()
    assert worker.ask() == {"state": "done", "tasks": [], "reason": "quota", "completion_code": "C1A2B3"}


def test_an_invited_member_is_not_given_the_completion_code(batch):
    invited = make_user("invited")
    change_members(batch=batch, add=[invited], actor=None)
    Labeller(invited).label_everything()
    assert Labeller(invited).ask() == {"state": "done", "tasks": [], "reason": "quota", "completion_code": ""}


def test_an_id_opens_no_account(batch):
    worker = crowd.join(batch=batch, participant_id="5f3a9c", visitor=None)
    stranger = crowd.join(batch=batch, participant_id="77aa01", visitor=None)
    assert crowd.join(batch=batch, participant_id=" 5f3a9c ", visitor=worker) == worker
    for visitor in (None, stranger):
        with pytest.raises(Conflict):
            crowd.join(batch=batch, participant_id="5F3A9C", visitor=visitor)
    with pytest.raises(Refusal):
        crowd.join(batch=batch, participant_id="{{%PROLIFIC_PID%}}", visitor=None)


def test_a_withdrawn_link_leads_nowhere(batch):
    code = batch.join_code
    assert crowd.batch_to_join(code) == batch
    crowd.close_to_crowd(batch=batch, actor=None)
    assert crowd.batch_to_join(code) is crowd.batch_to_join("") is None
