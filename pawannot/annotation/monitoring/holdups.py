"""What holds a study up: seats that their holders sit on, and clips that will not play."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Count, Max, Q
from django.utils import timezone

from pawannot.annotation.models import Study, Task
from pawannot.annotation.monitoring.activity import answered_since
from pawannot.annotation.tasks.leases import LEASE
from pawannot.catalog.grid import rollout_names
from pawannot.catalog.models import Rollout

STALLED_AFTER = timedelta(minutes=5)
MOST_CLIPS_LISTED = 50


@dataclass(frozen=True)
class StalledSeats:
    annotator: str
    batch: int
    seats: int
    last_answer: datetime | None
    # When others may take the seats, unless the holder's page renews the lease.
    lease_until: datetime


def stalled_seats(study: Study) -> list[StalledSeats]:
    """Those whose holder's page has gone quiet, or is open while its owner answers nothing."""
    held = Task.objects.filter(member__batch__study=study, lease_until__isnull=False, panel__isnull=False)
    cutoff = timezone.now() - STALLED_AFTER
    held = held.exclude(member__in=set(answered_since(study.id, cutoff).values_list("member", flat=True)))
    holders = held.values_list("member", "member__annotator__name", "member__batch").annotate(
        seats=Count("id"), until=Max("lease_until")
    )
    own_tasks = Task.objects.filter(member__in=held.values("member"))
    last_answers = dict(own_tasks.values_list("member").annotate(Max("answered_at")))
    return [
        StalledSeats(name, batch_id, seats, last_answers.get(member_id), lease_until)
        for member_id, name, batch_id, seats, lease_until in holders.order_by("until")
        if (last_answers.get(member_id) or lease_until - LEASE) < cutoff
    ]


@dataclass(frozen=True)
class ClipReport:
    annotator: str
    problem: str


@dataclass(frozen=True)
class TroubledClip:
    rollout: int
    name: str
    # None for a practice or gold clip.
    panel: int | None
    batch: int | None
    parked_because: str
    reports: list[ClipReport]


@dataclass(frozen=True)
class TroubledClips:
    count: int
    # The first of them, with the parked ones ahead.
    clips: list[TroubledClip]


def troubled_clips(study: Study) -> TroubledClips:
    """Parked and reported clips that still need votes, and reported practice and gold clips."""
    reports = Task.objects.filter(member__batch__study=study, problem__gt="", answer="")
    reported = defaultdict(list)
    known: list[int] = []
    for rollout_id, panel_id, name, problem in reports.order_by("id").values_list(
        "rollout", "panel", "member__annotator__name", "problem"
    ):
        reported[rollout_id].append(ClipReport(name, problem))
        if panel_id is None:
            known.append(rollout_id)
    unfinished = study.panels.filter(
        Q(parked_because__gt="") | Q(rollout__in=list(reported)), seats__answer=""
    )
    rows = unfinished.order_by("-parked_because", "id").values_list(
        "rollout", "id", "batch", "parked_because"
    )
    places: dict[int, tuple[int | None, int | None, str]] = {row[0]: row[1:] for row in rows}
    places |= dict.fromkeys(known, (None, None, ""))
    listed = list(places)[:MOST_CLIPS_LISTED]
    names = rollout_names(Rollout.objects.filter(id__in=listed))
    return TroubledClips(
        len(places), [TroubledClip(id_, names[id_], *places[id_], reported[id_]) for id_ in listed]
    )
