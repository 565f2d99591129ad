"""API tokens: random, shown once and stored hashed."""

import hashlib
import secrets

from django.db import transaction

from pawannot.accounts import audit
from pawannot.accounts.models import Token, User


def digest(secret: str) -> str:
    # The secrets are random and long, so a slow password hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()


@transaction.atomic
def issue_token(*, user: User, actor: User | None) -> str:
    secret = secrets.token_hex(32)
    Token.objects.create(user=user, digest=digest(secret))
    audit.record(actor, f"Issued an API token to {user.name}")
    return secret


@transaction.atomic
def revoke_tokens(*, user: User, actor: User | None) -> int:
    revoked, _ = user.tokens.all().delete()
    audit.record(actor, f"Revoked the API tokens of {user.name}")
    return revoked


def token_holder(secret: str) -> User | None:
    # Plain SQL, since every API call starts here.
    holder = "SELECT * FROM accounts_user WHERE id = (SELECT user_id FROM accounts_token WHERE digest = %s)"
    return next((user for user in User.objects.raw(holder, [digest(secret)]) if user.is_active), None)
