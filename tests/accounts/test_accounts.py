import pytest
from django.utils import timezone

from evaluation.problems import Conflict, Refusal
from pawannot.accounts import invitations, tokens, users
from pawannot.accounts.models import AuditEntry, Invitation, Token
from tests.support.factories import make_user

pytestmark = pytest.mark.django_db


def secret_of(link):
    return link.split("/")[2]


def test_an_invitation_works_once_and_a_new_one_replaces_it():
    user = make_user("tester")
    old, new = (secret_of(invitations.invite(user=user, actor=None)) for _ in range(2))
    assert invitations.invited_user(old) is None
    assert invitations.invited_user(new) == user
    assert invitations.accept(secret=new, password="a long passphrase").check_password("a long passphrase")
    with pytest.raises(Refusal):
        invitations.accept(secret=new, password="another passphrase")


def test_an_invitation_expires():
    secret = secret_of(invitations.invite(user=make_user("tester"), actor=None))
    Invitation.objects.update(expires_at=timezone.now())
    with pytest.raises(Refusal, match="expired"):
        invitations.accept(secret=secret, password="a long passphrase")


def test_a_token_is_stored_hashed_and_stops_with_its_account():
    user = make_user("tester")
    secret = tokens.issue_token(user=user, actor=None)
    assert secret not in str([*Token.objects.values(), *AuditEntry.objects.values()])
    assert tokens.token_holder(secret) == user
    users.set_active(user=user, active=False, actor=None)
    assert tokens.token_holder(secret) is None


@pytest.mark.parametrize("name", ["", " ", "a\nb", "a\0b", "x" * 151])
def test_unusable_names_are_refused(name):
    with pytest.raises(Refusal):
        users.add_user(name=name, role="annotator", actor=None)


def test_names_are_unique_and_unknown_ones_are_all_named():
    users.add_user(name="tester", role="annotator", actor=None)
    with pytest.raises(Conflict):
        users.add_user(name=" tester ", role="admin", actor=None)
    with pytest.raises(Refusal, match="'one', 'two'"):
        users.find_users(["one", "tester", "two"])


def test_whoever_has_seen_results_cannot_become_an_annotator():
    with pytest.raises(Refusal, match="blind"):
        users.set_role(user=make_user("reader", "researcher"), role="annotator", actor=None)
