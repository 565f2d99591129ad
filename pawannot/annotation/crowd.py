"""Crowd workers, who join a batch by its link and leave with a completion code."""

import re
import secrets

from django.db import transaction

from evaluation.problems import Conflict, Refusal
from pawannot.accounts import audit
from pawannot.accounts.models import Role, User
from pawannot.accounts.users import add_user
from pawannot.annotation.models import Batch, Member
from pawannot.annotation.seats import lock_study
from pawannot.checks import check_range

PARTICIPANT_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.@-]{0,99}")
COMPLETION_CODE = re.compile(r"[A-Za-z0-9_-]{1,64}")
MOST_MEMBERS = 5000


def join_path(batch: Batch) -> str:
    return batch.join_code and f"/join/{batch.join_code}/"


@transaction.atomic
def open_to_crowd(*, batch: Batch, quota: int, completion_code: str = "", actor: User | None) -> str:
    """Return the link's path. The quota holds for every member of the batch."""
    check_range("The quota", quota, 1)
    if completion_code and not COMPLETION_CODE.fullmatch(completion_code):
        raise Refusal("A completion code is up to 64 letters, digits, hyphens and underscores.")
    batch.join_code = batch.join_code or secrets.token_urlsafe(24)
    batch.completion_code = completion_code or batch.completion_code or secrets.token_hex(4).upper()
    batch.quota = quota
    batch.save(update_fields=["join_code", "completion_code", "quota"])
    audit.record(actor, f"Opened {batch} to the crowd, {quota:,} clips a person")
    return join_path(batch)


@transaction.atomic
def close_to_crowd(*, batch: Batch, actor: User | None) -> None:
    """The link stops working. Those who have joined can finish."""
    batch.join_code = ""
    batch.save(update_fields=["join_code"])
    audit.record(actor, f"Withdrew the crowd link of {batch}")


def batch_to_join(code: str) -> Batch | None:
    joinable = Batch.objects.exclude(state=Batch.State.CLOSED).exclude(join_code="")
    return joinable.filter(join_code=code).first() if code.isprintable() else None


@transaction.atomic
def join(*, batch: Batch, participant_id: str, visitor: User | None) -> User:
    """Return the account to sign in: a new one, or the visitor's own. An id is no password."""
    participant_id = participant_id.strip()
    if not PARTICIPANT_ID.fullmatch(participant_id):
        raise Refusal("A participant id is up to 100 letters, digits and the signs _ . @ -")
    lock_study(batch.study_id)
    same_id = Member.objects.filter(participant_id__iexact=participant_id)
    known = visitor if visitor is not None and same_id.filter(annotator=visitor).exists() else None
    if known is not None and batch.members.filter(annotator=known).exists():
        return known
    if same_id.filter(batch=batch).exists():
        raise Conflict(
            "This participant id has already joined. Carry on in the browser that you started in, "
            "or ask the researcher for a personal link."
        )
    if (
        same_id.filter(annotator__exclusions__study=batch.study_id).exists()
        or same_id.filter(batch__study=batch.study_id, standing=Member.Standing.FAILED).exists()
        or batch.members.count() >= MOST_MEMBERS
    ):
        raise Conflict("This study has no more work for you.")
    user = known or add_user(name=f"crowd-{batch.id}-{participant_id}", role=Role.ANNOTATOR, actor=None)
    batch.members.create(annotator=user, participant_id=participant_id)
    audit.record(user, f"Joined {batch} by its link")
    return user
