"""Why a batch, as it stands, cannot give every video its full panel."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil

from django.db.models import Count, Exists, OuterRef, QuerySet

from evaluation.phrases import counted, listed
from pawannot.annotation.models import Batch, Member, Panel, Seat, Task
from pawannot.annotation.monitoring.roster import MemberStatus, RosterLine

DROPPED_OUT = {
    MemberStatus.FAILED_PRACTICE: "failed practice",
    MemberStatus.EXCLUDED: "excluded",
    MemberStatus.DEACTIVATED: "deactivated",
    MemberStatus.QUOTA_REACHED: "reached the quota",
}


@dataclass
class Gaps:
    """A batch's panels that have more unanswered seats than there are eligible members to take them."""

    # For want of members, and only because members reported the clip.
    understaffed: int = 0
    declined: int = 0
    # How many more members would close the widest gap.
    widest: int = 0


def unanswered_seats(batches: Sequence[Batch]) -> list[QuerySet[Seat]]:
    """In two parts, the queued and the rest, because each has an index of its own."""
    seats = Seat.objects.filter(batch__in=batches)
    return [seats.filter(place__isnull=False), seats.filter(place=None, answer="")]


def panel_gaps(batches: Sequence[Batch], roster: Mapping[int, list[RosterLine]]) -> defaultdict[int, Gaps]:
    """By batch id. Parked panels are left out."""
    eligible = {batch.id: [line.member for line in roster[batch.id] if line.is_eligible] for batch in batches}
    member_ids = [member for members in eligible.values() for member in members]
    reports = Task.objects.filter(member__in=member_ids, problem__gt="", answer="", panel__isnull=False)
    reporters = Counter(reports.values_list("panel_id", flat=True))
    # With a panel's worth of eligible members, only a report can leave a seat that nobody may take.
    too_small = [batch for batch in batches if len(eligible[batch.id]) < batch.study.panel_size]
    seated = Seat.objects.filter(panel=OuterRef("id"))
    is_eligible = Member.objects.filter(
        id__in=member_ids, batch=OuterRef("batch"), annotator=OuterRef("annotator")
    )
    suspects = Panel.objects.filter(batch__in=too_small) | Panel.objects.filter(id__in=list(reporters))
    suspects = suspects.filter(Exists(seated.filter(answer="")), parked_because="")
    # Votes of people who get no more clips. Eligible members must fill all other seats.
    kept = dict(
        Seat.objects.filter(~Exists(is_eligible), panel__in=suspects, answer__gt="")
        .values_list("panel_id")
        .annotate(Count("id"))
    )
    spare = {batch.id: len(eligible[batch.id]) - batch.study.panel_size for batch in batches}
    gaps: defaultdict[int, Gaps] = defaultdict(Gaps)
    for panel_id, batch_id in suspects.values_list("id", "batch_id"):
        lacking = -spare[batch_id] - kept.get(panel_id, 0)
        found = gaps[batch_id]
        found.widest = max(found.widest, lacking + reporters[panel_id])
        found.understaffed += lacking > 0
        found.declined += lacking <= 0 < lacking + reporters[panel_id]
    return gaps


def shortfalls(batch: Batch, roster: list[RosterLine], gaps: Gaps, seats_left: int, parked: int) -> list[str]:
    """A sentence for each cause, with its fix. `seats_left` leaves out those of the `parked` panels."""
    reasons = []
    if batch.state == Batch.State.CLOSED and seats_left:
        reasons.append(f"It was closed {counted(seats_left, 'vote')} short. Reopen it to go on.")
    eligible = [line for line in roster if line.is_eligible]
    capacity = sum(batch.quota - line.answered for line in eligible) if batch.quota else seats_left
    for_quota = ceil((seats_left - capacity) / batch.quota) if batch.quota else 0
    newcomers = counted(max(gaps.widest, for_quota), "more annotator")
    fix = f"It needs at least {newcomers}{', who can join by its link' if batch.join_code else ''}."
    staffing = []
    if gaps.understaffed:
        statuses = Counter(line.status for line in roster)
        lost = [f"{statuses[status]:,} {words}" for status, words in DROPPED_OUT.items() if statuses[status]]
        staffing.append(
            f"It has {counted(len(eligible), 'eligible member')}{f' ({listed(lost)})' if lost else ''}, "
            f"too few for {counted(gaps.understaffed, 'video')}."
        )
    if gaps.declined:
        staffing.append(
            f"Members reported {counted(gaps.declined, 'clip')} that nobody else is left to label."
        )
    if for_quota > 0:
        seats = counted(seats_left, "open seat")
        staffing.append(f"The quota leaves its members {counted(capacity, 'clip')}, for {seats}.")
    if staffing:
        reasons.append(" ".join([*staffing, fix]))
    if parked:
        reasons.append(f"It has {counted(parked, 'parked clip')}, which nobody is given until you retry.")
    return reasons
