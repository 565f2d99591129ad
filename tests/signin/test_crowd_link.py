import pytest
from django.test import Client

from pawannot.annotation.batches import set_state
from pawannot.annotation.crowd import open_to_crowd
from pawannot.annotation.models import Batch, Member
from tests.support.labelling import make_study, open_batch

pytestmark = pytest.mark.django_db


@pytest.fixture
def link():
    return open_to_crowd(batch=open_batch(make_study(), []), quota=3, actor=None)


@pytest.mark.parametrize("parameter", ["PROLIFIC_PID", "workerId", "participant_id"])
def test_opening_the_link_fills_in_the_id_and_makes_no_account(client, link, parameter):
    assert 'value="5f3a"' in client.get(link, {parameter: "5f3a"}).text
    assert not Member.objects.exists()


def test_an_id_opens_its_account_only_in_the_browser_that_joined(client, link):
    assert client.post(link, {"participant_id": "5f3a"}).url == "/label/"
    assert client.post(link, {"participant_id": "5f3a"}).url == "/label/"
    stranger = Client()
    assert "already joined" in stranger.post(link, {"participant_id": "5F3A"}).text
    stranger.post("/login/", {"username": Member.objects.get().annotator.name, "password": "5f3a"})
    assert stranger.get("/label/").url.startswith("/login/")


@pytest.mark.parametrize("participant_id", ["", "{{%PROLIFIC_PID%}}", "a\0b", "x" * 101, "<script>"])
def test_a_bad_id_is_asked_for_again(client, link, participant_id):
    reply = client.post(link, {"participant_id": participant_id})
    assert "errorlist" in reply.text
    assert "<script>" not in reply.text
    assert not Member.objects.exists()


def test_a_closed_batch_cannot_be_joined(client, link):
    set_state(batch=Batch.objects.get(), state="closed", actor=None)
    assert client.post(link, {"participant_id": "5f3a"}).status_code == 404


def test_a_crowd_worker_is_warned_before_signing_out(client, link):
    client.post(link, {"participant_id": "5f3a"})
    assert "for good" in client.post("/logout/").text
    assert client.get("/label/").status_code == 200
    assert client.post("/logout/", {"sure": ""}).url == "/login/"
