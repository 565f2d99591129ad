"""Adding and removing a few members, while crowd workers may be joining."""

from collections.abc import Sequence

from django.db import transaction

from pawannot.accounts.models import User
from pawannot.annotation.batches import set_members
from pawannot.annotation.models import Batch, Member
from pawannot.annotation.seats import lock_study


@transaction.atomic
def change_members(*, batch: Batch, add: Sequence[User], remove: Sequence[User], actor: User | None) -> None:
    """Whoever is in neither list stays as they are."""
    lock_study(batch.study_id)
    members = batch.members.exclude(standing=Member.Standing.REMOVED).select_related("annotator")
    wanted = [*(member.annotator for member in members), *add]
    set_members(batch=batch, annotators=[user for user in wanted if user not in remove], actor=actor)
