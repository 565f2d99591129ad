"""Single-use links that set a password: the first one, or a forgotten one."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from evaluation.problems import Refusal
from pawannot.accounts import audit
from pawannot.accounts.models import Invitation, User
from pawannot.accounts.tokens import digest

VALID_FOR = timedelta(days=7)


@transaction.atomic
def invite(*, user: User, actor: User | None) -> str:
    """Return the new link's path. The user's earlier link stops working."""
    secret = secrets.token_urlsafe(32)
    user.invitations.all().delete()
    Invitation.objects.create(user=user, digest=digest(secret), expires_at=timezone.now() + VALID_FOR)
    audit.record(actor, f"Made an invitation link for {user.name}")
    return f"/invite/{secret}/"


def invited_user(secret: str) -> User | None:
    """Whose link this is, while it still works. Looking does not use it up."""
    return User.objects.filter(
        invitations__digest=digest(secret), invitations__expires_at__gt=timezone.now(), is_active=True
    ).first()


def accept(*, secret: str, password: str) -> User:
    user = invited_user(secret)
    if user is not None:
        # Hashing is slow on purpose, so it stays out of the transaction.
        user.set_password(password)
    with transaction.atomic():
        # Of two requests with one link, only one deletes the row.
        used, _ = Invitation.objects.filter(user=user, digest=digest(secret)).delete()
        if user is None or not used:
            raise Refusal("This link has expired or has been used. Ask an admin for a new one.")
        user.save(update_fields=["password"])
        audit.record(user, "Set their password from an invitation link")
    return user
