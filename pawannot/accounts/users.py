"""Adding people, and changing what they may do."""

from collections.abc import Iterable

from django.db import IntegrityError, transaction

from evaluation.problems import Conflict, Refusal
from pawannot.accounts import audit
from pawannot.accounts.models import Role, User
from pawannot.checks import check_name, name_problem


def check_role(role: str) -> None:
    if role not in Role.values:
        raise Refusal(f"The role must be one of {', '.join(Role.values)}.")


def add_user(*, name: str, role: str, actor: User | None) -> User:
    """The account has no password until its invitation is accepted."""
    # The login form normalises what is typed in the same way.
    name = User.normalize_username(name.strip())
    check_name(name)
    check_role(role)
    try:
        with transaction.atomic():
            user = User.objects.create(name=name, role=role)
            audit.record(actor, f"Added {name} as {role}")
    except IntegrityError:
        raise Conflict(f"There is already a user named {name!r}.") from None
    return user


def find_users(names: Iterable[str]) -> list[User]:
    wanted = list(dict.fromkeys(names))
    found = User.objects.in_bulk([name for name in wanted if not name_problem(name)], field_name="name")
    if unknown := [repr(name) for name in wanted if name not in found]:
        raise Refusal(f"There is no user named {', '.join(unknown)}. Add them first.")
    return [found[name] for name in wanted]


def find_user(name: str) -> User:
    return find_users([name])[0]


@transaction.atomic
def set_role(*, user: User, role: str, actor: User | None) -> None:
    check_role(role)
    if role == user.role:
        return
    if user == actor:
        raise Refusal("You cannot change your own role. Ask another admin.")
    if Role.ANNOTATOR in (role, user.role):
        # Researchers and admins see runs and verdicts, which annotators must never have seen.
        raise Refusal("Annotators are blind and the other roles are not, so this needs a separate account.")
    user.role = role
    user.save(update_fields=["role"])
    audit.record(actor, f"Made {user.name} {role}")


@transaction.atomic
def set_active(*, user: User, active: bool, actor: User | None) -> None:
    """A deactivated account cannot sign in or use its tokens. Its votes still count."""
    if user == actor:
        raise Refusal("You cannot deactivate your own account. Ask another admin.")
    user.is_active = active
    user.save(update_fields=["is_active"])
    audit.record(actor, f"{'Reactivated' if active else 'Deactivated'} {user.name}")
