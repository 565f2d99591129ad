"""The log of who changed what."""

from pawannot.accounts.models import AuditEntry, User


def record(actor: User | None, summary: str) -> None:
    """Call inside the change's own transaction, so that the two stand or fall together."""
    AuditEntry.objects.create(actor=actor, summary=summary)
