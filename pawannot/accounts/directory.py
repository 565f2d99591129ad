"""Lists of people and of what they changed, for admins."""

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from pawannot.accounts.models import AuditEntry, Invitation, User


def people(search: str = "") -> QuerySet[User]:
    """In order of name, each with `token_count` and `is_invited`: whether a link of theirs still works."""
    open_links = Invitation.objects.filter(user=OuterRef("id"), expires_at__gt=timezone.now())
    found = User.objects.filter(name__icontains=searchable(search))
    return found.annotate(token_count=Count("tokens"), is_invited=Exists(open_links)).order_by("name")


def audit_log(search: str = "") -> QuerySet[AuditEntry]:
    """Newest first."""
    entries = AuditEntry.objects.select_related("actor").order_by("-id")
    if text := searchable(search):
        return entries.filter(Q(summary__icontains=text) | Q(actor__name__icontains=text))
    return entries


def searchable(text: str) -> str:
    # PostgreSQL's text cannot hold a NUL.
    return text.replace("\0", "").strip()
