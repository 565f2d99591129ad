"""How many of their votes batches and studies have."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Count, QuerySet

from pawannot.annotation.models import Batch, Panel, Seat, Study
from pawannot.annotation.monitoring.roster import RosterLine, rosters
from pawannot.annotation.monitoring.shortfall import panel_gaps, shortfalls, unanswered_seats
from pawannot.jobs.models import Job, JobKind


@dataclass(frozen=True)
class BatchProgress:
    id: int
    study: int
    number: int
    state: str
    videos: int
    votes: int
    votes_needed: int
    clips_preparing: int
    clips_parked: int
    # Why it cannot give every video a full panel. Empty if it can.
    shortfalls: list[str]
    members: list[RosterLine]

    @property
    def is_under_way(self) -> bool:
        return self.state == Batch.State.OPEN and self.votes < self.votes_needed

    @property
    def eligible_members(self) -> int:
        return sum(line.is_eligible for line in self.members)


def batch_progress(selection: QuerySet[Batch]) -> list[BatchProgress]:
    batches = list(selection.select_related("study").order_by("study", "number"))
    roster = rosters(selection)
    gaps = panel_gaps(batches, roster)
    left: Counter[int | None] = Counter()
    for seats in unanswered_seats(batches):
        left.update(dict(seats.values_list("batch").annotate(count=Count("*"))))
    parked_panels = Panel.objects.filter(batch__in=batches, parked_because__gt="", seats__answer="")
    parked = {
        batch_id: (panels, seats)
        for batch_id, panels, seats in parked_panels.values_list("batch").annotate(
            panels=Count("id", distinct=True), open_seats=Count("seats")
        )
    }
    preparing = dict(Job.objects.filter(kind=JobKind.CLIP).values_list("group").annotate(Count("id")))

    def progress_of(batch: Batch) -> BatchProgress:
        needed = batch.size * batch.study.panel_size
        parked_clips, parked_seats = parked.get(batch.id, (0, 0))
        seats_left = left[batch.id] - parked_seats
        return BatchProgress(
            id=batch.id,
            study=batch.study_id,
            number=batch.number,
            state=batch.state,
            videos=batch.size,
            votes=needed - left[batch.id],
            votes_needed=needed,
            clips_preparing=preparing.get(batch.id, 0),
            clips_parked=parked_clips,
            shortfalls=shortfalls(batch, roster[batch.id], gaps[batch.id], seats_left, parked_clips),
            members=roster[batch.id],
        )

    return [progress_of(batch) for batch in batches]


@dataclass(frozen=True)
class StudyProgress:
    id: int
    name: str
    videos: int
    votes: int
    votes_needed: int
    batches: list[BatchProgress]

    @property
    def is_labelling(self) -> bool:
        return any(batch.is_under_way for batch in self.batches)

    @property
    def falls_short(self) -> bool:
        return any(batch.shortfalls for batch in self.batches)


def study_progress(studies: QuerySet[Study]) -> list[StudyProgress]:
    batches = batch_progress(Batch.objects.filter(study__in=studies))
    videos = dict(Panel.objects.filter(study__in=studies).values_list("study").annotate(count=Count("*")))
    imported = Seat.objects.filter(panel__study__in=studies, panel__batch=None, annotator__isnull=False)
    votes = Counter(dict(imported.values_list("panel__study").annotate(count=Count("*"))))
    for batch in batches:
        votes[batch.study] += batch.votes
    return [
        StudyProgress(
            id=study.id,
            name=study.name,
            videos=videos.get(study.id, 0),
            votes=votes[study.id],
            votes_needed=videos.get(study.id, 0) * study.panel_size,
            batches=[batch for batch in batches if batch.study == study.id],
        )
        for study in studies.order_by("-id")
    ]
