"""A study's live board: how far it has come, how fast it moves, and when it will end."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Count, Min
from django.utils import timezone

from pawannot.annotation.batches import unbatched_panels
from pawannot.annotation.models import Study
from pawannot.annotation.monitoring.activity import answered_since
from pawannot.annotation.monitoring.completion import StudyProgress, study_progress
from pawannot.annotation.monitoring.holdups import StalledSeats, TroubledClips, stalled_seats, troubled_clips

PACE_WINDOW = timedelta(hours=1)
# A pace taken over less time than this would be mostly chance.
SHORTEST_WINDOW = timedelta(minutes=1)


@dataclass(frozen=True)
class Pace:
    # Over the last hour, or since the first vote in it.
    votes_per_hour: float
    annotators: int
    # When the open batches end at this pace. None if nobody is labelling.
    expected_finish: datetime | None

    @property
    def seconds_left(self) -> float:
        return max((self.expected_finish - timezone.now()).total_seconds(), 0) if self.expected_finish else 0


def pace(progress: StudyProgress) -> Pace:
    now = timezone.now()
    votes = answered_since(progress.id, now - PACE_WINDOW).filter(panel__isnull=False)
    recent = votes.aggregate(
        votes=Count("id"), since=Min("answered_at"), people=Count("member__annotator", distinct=True)
    )
    if not recent["votes"]:
        return Pace(0, 0, None)
    per_hour = recent["votes"] * (timedelta(hours=1) / max(now - recent["since"], SHORTEST_WINDOW))
    running = [batch for batch in progress.batches if batch.is_under_way]
    left = sum(batch.votes_needed - batch.votes for batch in running)
    return Pace(per_hour, recent["people"], now + timedelta(hours=left / per_hour) if left else None)


@dataclass(frozen=True)
class Board:
    progress: StudyProgress
    pace: Pace
    # Videos that need votes and are in no batch.
    unbatched: int
    stalled: list[StalledSeats]
    troubled: TroubledClips


def study_board(study: Study) -> Board:
    (progress,) = study_progress(Study.objects.filter(id=study.id))
    return Board(
        progress, pace(progress), unbatched_panels(study).count(), stalled_seats(study), troubled_clips(study)
    )
