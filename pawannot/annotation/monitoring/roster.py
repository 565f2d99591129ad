"""A batch's members, each with whether they can still be given clips."""

from collections import defaultdict
from dataclasses import dataclass
from enum import StrEnum

from django.db.models import Exists, OuterRef, QuerySet

from pawannot.annotation.models import Batch, Exclusion, Member


class MemberStatus(StrEnum):
    NOT_STARTED = "not_started"
    LABELLING = "labelling"
    QUOTA_REACHED = "quota_reached"
    FAILED_PRACTICE = "failed_practice"
    DEACTIVATED = "deactivated"
    EXCLUDED = "excluded"
    REMOVED = "removed"


@dataclass(frozen=True)
class RosterLine:
    member: int
    name: str
    participant_id: str
    status: MemberStatus
    answered: int

    @property
    def is_eligible(self) -> bool:
        return self.status in (MemberStatus.NOT_STARTED, MemberStatus.LABELLING)


def rosters(batches: QuerySet[Batch]) -> defaultdict[int, list[RosterLine]]:
    """By batch id, in order of name."""
    exclusion = Exclusion.objects.filter(study=OuterRef("batch__study"), annotator=OuterRef("annotator"))
    members = Member.objects.filter(batch__in=batches).select_related("annotator", "batch")
    lines = defaultdict(list)
    for member in members.annotate(is_excluded=Exists(exclusion)).order_by("annotator__name"):
        status = status_of(member, member.is_excluded)
        lines[member.batch_id].append(
            RosterLine(member.id, member.annotator.name, member.participant_id, status, member.answered)
        )
    return lines


def status_of(member: Member, is_excluded: bool) -> MemberStatus:
    if member.standing == Member.Standing.REMOVED:
        return MemberStatus.REMOVED
    if is_excluded:
        return MemberStatus.EXCLUDED
    if not member.annotator.is_active:
        return MemberStatus.DEACTIVATED
    if member.standing == Member.Standing.FAILED:
        return MemberStatus.FAILED_PRACTICE
    if member.batch.quota is not None and member.answered >= member.batch.quota:
        return MemberStatus.QUOTA_REACHED
    return MemberStatus.NOT_STARTED if member.standing == Member.Standing.NEW else MemberStatus.LABELLING
