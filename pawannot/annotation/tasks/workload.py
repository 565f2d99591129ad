"""How far an annotator has come, and how much is likely to be theirs in all."""

from dataclasses import dataclass

from django.core.cache import cache
from django.db.models import Count, QuerySet

from pawannot.accounts.models import User
from pawannot.annotation.models import Batch, KnownClip, Member, Seat, Task
from pawannot.annotation.tasks.membership import Membership, memberships

# A total that followed every claim would give gold clips away, since they take no seat.
ESTIMATE_KEPT_SECONDS = 600


@dataclass(frozen=True)
class Progress:
    answered: int
    total: int


def progress(annotator: User) -> Progress:
    members = [member for member in memberships(annotator) if member.state != Batch.State.CLOSED]
    totals = [expected_total(annotator, member) for member in members]
    return Progress(sum(member.answered for member in members), sum(totals))


def expected_total(annotator: User, member: Membership) -> int:
    held = Task.objects.filter(member_id=member.id, lease_until__isnull=False)
    given = member.answered + held.exclude(known_clip__kind=KnownClip.Kind.PRACTICE).count()
    key = f"total:{annotator.created_at.timestamp()}:{member.id}"
    total = max(
        given, cache.get_or_set(key, lambda: given + still_to_come(member), ESTIMATE_KEPT_SECONDS) or 0
    )
    return total if member.quota is None else max(member.answered, min(total, member.quota))


def still_to_come(member: Membership) -> int:
    """A panel's free seats are taken to be shared evenly by the members who have none in it."""
    working = [Member.Standing.NEW, Member.Standing.QUALIFIED]
    colleagues = Member.objects.filter(batch_id=member.batch_id, standing__in=working).count()
    spare = 0 if member.quota else max(0, colleagues - member.panel_size)
    seats = Seat.objects.filter(batch_id=member.batch_id)
    queued = seats.filter(place__gt=member.cursor)
    preparing = seats.filter(place=None, answer="", annotator=None, panel__parked_because="")
    share = sum(free / (free + spare) for free in [*counts(queued, "place"), *counts(preparing, "panel")])
    gold = KnownClip.objects.filter(study_id=member.study_id, kind=KnownClip.Kind.GOLD)
    unseen_gold = gold.exclude(tasks__member__annotator_id=member.annotator_id).count()
    return round(share + min(unseen_gold, share * member.gold_rate / 100))


def counts(seats: QuerySet[Seat], by: str) -> list[int]:
    return list(seats.values(by).annotate(count=Count("*")).values_list("count", flat=True))
