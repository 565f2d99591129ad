"""An admin's own reading of a panel. It is kept apart from the votes, and enters no statistic."""

from django.db import transaction
from django.utils import timezone

from evaluation.problems import Refusal
from pawannot.accounts import audit
from pawannot.accounts.models import User
from pawannot.annotation.models import Panel, Ruling
from pawannot.annotation.seats import lock_study
from pawannot.checks import check_answer

LONGEST_NOTE = 2000


@transaction.atomic
def rule_on(*, panel: Panel, answer: str, note: str = "", actor: User) -> Ruling:
    """A later ruling replaces an earlier one. The audit log keeps both answers."""
    check_answer(answer, panel.rollout.scene.labels)
    if len(note) > LONGEST_NOTE or "\0" in note:
        raise Refusal(f"A note is plain text of at most {LONGEST_NOTE:,} characters.")
    lock_study(panel.study_id)
    fields = {"answer": answer, "note": note.strip(), "admin": actor, "at": timezone.now()}
    audit.record(actor, f"Ruled {answer} on {panel.rollout} in {panel.study.name}")
    return Ruling.objects.update_or_create(panel=panel, defaults=fields)[0]


@transaction.atomic
def withdraw_ruling(*, panel: Panel, actor: User) -> None:
    if Ruling.objects.filter(panel=panel).delete()[0]:
        audit.record(actor, f"Withdrew the ruling on {panel.rollout} in {panel.study.name}")
