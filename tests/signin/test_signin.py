from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from pawannot.accounts.invitations import invite
from pawannot.accounts.models import AuditEntry, Invitation
from tests.support.factories import make_user

pytestmark = pytest.mark.django_db

PASSWORD = "a long password"
NEW_PASSWORD = {"new_password1": "another long one", "new_password2": "another long one"}


@pytest.fixture
def user():
    user = make_user("tester-01")
    user.set_password(PASSWORD)
    user.save()
    return user


def sign_in(client, name="tester-01", password=PASSWORD, **fields):
    return client.post("/login/", {"username": name, "password": password, **fields})


def is_signed_in(client):
    return client.get("/label/").status_code == 200


@pytest.mark.parametrize(("asked", "reached"), [("/password/", "/password/"), ("https://example.org/", "/")])
def test_signing_in_leads_only_to_this_site(client, user, asked, reached):
    assert sign_in(client, next=asked).url == reached


@pytest.mark.parametrize("name", ["tester-01", "nobody", "no-password"])
def test_a_failed_sign_in_does_not_tell_whether_the_name_exists(client, user, name):
    make_user("no-password")
    assert "do not match" in sign_in(client, name, "wrong").text
    assert not is_signed_in(client)


def test_guessing_locks_one_name_until_a_new_invitation(client, user):
    for _ in range(10):
        sign_in(client, password="wrong")
    locked = sign_in(client)
    assert locked.status_code == 429
    assert "Wait 15 minutes" in locked.text
    assert sign_in(client, "tester-02").status_code == 200

    client.post(invite(user=user, actor=None), NEW_PASSWORD)
    assert is_signed_in(client)
    assert sign_in(Client(), password="another long one").status_code == 302


def test_signing_out_takes_a_post(client, user):
    sign_in(client)
    assert client.get("/logout/").status_code == 405
    assert client.post("/logout/").url == "/login/"
    assert not is_signed_in(client)


def test_an_invitation_survives_previews_and_bad_passwords_and_then_works_once(client, user):
    link = invite(user=user, actor=None)
    Client().head(link)
    Client().get(link)
    assert "too common" in client.post(link, {"new_password1": "password", "new_password2": "password"}).text
    assert not is_signed_in(client)
    assert client.post(link, NEW_PASSWORD).url == "/"
    assert is_signed_in(client)
    assert Client().post(link, NEW_PASSWORD).status_code == 404


def test_an_expired_invitation_says_so(client, user):
    link = invite(user=user, actor=None)
    Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert "expired" in client.post(link, NEW_PASSWORD).text
    assert not is_signed_in(client)


def test_changing_a_password_needs_the_old_one_and_signs_other_browsers_out(client, user):
    elsewhere = Client()
    sign_in(elsewhere)
    sign_in(client)
    assert "incorrectly" in client.post("/password/", {"old_password": "wrong", **NEW_PASSWORD}).text
    client.post("/password/", {"old_password": PASSWORD, **NEW_PASSWORD})
    assert is_signed_in(client)
    assert not is_signed_in(elsewhere)
    assert sign_in(elsewhere, password="another long one").status_code == 302
    assert AuditEntry.objects.get(actor=user).summary == "Changed their password"
