"""Inviting many people at once, from a list of names or a table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from django.db import transaction

from evaluation.formats.tables import read_cells
from evaluation.limits import MOST_INVITATIONS
from evaluation.problems import BadInput, Problem, Refusal
from pawannot.accounts.invitations import invite
from pawannot.accounts.models import User
from pawannot.accounts.users import add_user

# Never a role's name: a row that holds one would be taken for the header.
NAME_HEADINGS = dict.fromkeys(["names", "username", "user_name"], "name")


@dataclass(frozen=True)
class Invitee:
    name: str
    role: str
    # Where they were listed, for messages.
    source: str
    line: int


def listed_invitees(names: Sequence[str], role: str) -> list[Invitee]:
    return [Invitee(name, role, "names", line) for line, name in enumerate(names, 1)]


def read_invitees(path: Path, role: str, shown_as: str) -> list[Invitee]:
    """From a table with a `name` column. Its `role` column, where filled in, overrides `role`."""
    try:
        table = read_cells(path, ["name"], ["role"], NAME_HEADINGS)
        if table.problems:
            raise BadInput(table.problems)
    except BadInput as error:
        raise BadInput([replace(problem, file=shown_as) for problem in error.problems]) from None
    return [Invitee(name, own_role.lower() or role, shown_as, line) for line, (name, own_role) in table.rows]


@transaction.atomic
def invite_people(*, invitees: Sequence[Invitee], actor: User | None) -> list[tuple[User, str]]:
    """Add everyone or no one. Returns each new user with the path of their link."""
    if not 1 <= len(invitees) <= MOST_INVITATIONS:
        raise Refusal(f"Give from 1 to {MOST_INVITATIONS:,} names at a time, not {len(invitees):,}.")
    users, problems = [], []
    for invitee in invitees:
        try:
            users.append(add_user(name=invitee.name, role=invitee.role, actor=actor))
        except Refusal as error:
            problems.append(Problem(invitee.source, invitee.line, str(error)))
    if problems:
        raise BadInput(problems)
    return [(user, invite(user=user, actor=actor)) for user in users]
