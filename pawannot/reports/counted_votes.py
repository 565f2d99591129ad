"""A study's counted votes as panels, kept up to date without reading every seat again.

Reading all seats takes a noticeable time, and pages ask for them while people vote. So each process keeps its
last reading, and reads again only the panels that have been voted on since. The other ways in which a counted
vote changes are caught too: an admin's change leaves an audit entry, and a surplus vote that takes a freed
seat raises the number of answered seats. Either leads to a full reading.
"""

import threading
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from django.db.models import Count, Max, QuerySet

from evaluation import coding
from evaluation.answers import ROLLOUT_KEY
from evaluation.consensus import Panels, Rule, decide_panels
from pawannot.accounts.models import AuditEntry
from pawannot.annotation.models import Seat, Study, Vote
from pawannot.reports.tables import ROLLOUT_FIELDS, rollout_table, text_column

MOST_STUDIES_KEPT = 4
MOST_PANELS_REREAD = 5000


@dataclass(frozen=True, eq=False)
class Reading:
    study: Study
    # Changes whenever anything but a vote may have changed the study.
    stamp: tuple[object, ...]
    # Votes on a study are written under its lock, so their ids commit in order.
    last_vote_id: int
    # Every panel: its `id`, and its rollout's id and key.
    videos: pd.DataFrame
    # Every answered seat: `panel_id` and `answer`.
    seats: pd.DataFrame

    @cached_property
    def panels(self) -> Panels:
        rows = pd.Index(self.videos["id"]).get_indexer(pd.Index(self.seats["panel_id"]))
        answers = self.seats["answer"].array[rows >= 0]
        votes = self.videos[ROLLOUT_KEY].take(rows[rows >= 0]).assign(answer=answers)
        rule = Rule(self.study.panel_size, self.study.min_votes)
        return decide_panels(self.study.benchmark.as_value(), votes, rule, self.videos)

    @cached_property
    def ids(self) -> pd.DataFrame:
        """The panel's `id` and `rollout_id` for each row of `panels`."""
        rows = coding.matching_rows(self.panels.benchmark, self.panels.rollouts, self.videos)
        return self.videos[["id", "rollout_id"]].take(rows).reset_index(drop=True)


_readings: dict[int, Reading] = {}
_reading_lock = threading.Lock()


def study_panels(study: Study) -> Panels:
    """The study's panels as of now. Counted votes are the seats that hold an answer."""
    return read_study(study).panels


def read_study(study: Study) -> Reading:
    with _reading_lock:
        audits = AuditEntry.objects.aggregate(Count("id"), Max("id"))
        panels = study.panels.aggregate(Count("id"), Max("id"))
        stamp = (study.created_at, study.panel_size, study.min_votes, *audits.values(), *panels.values())
        kept = _readings.pop(study.id, None)
        reading = (_catch_up(kept) if kept and kept.stamp == stamp else None) or _read_all(study, stamp)
        _readings[study.id] = reading
        if len(_readings) > MOST_STUDIES_KEPT:
            del _readings[next(iter(_readings))]
        return reading


def _answered_seats(study: Study) -> QuerySet[Seat]:
    return Seat.objects.filter(panel__study=study).exclude(answer="")


def _seat_table(seats: QuerySet[Seat]) -> pd.DataFrame:
    rows = list(seats.values_list("panel_id", "answer"))
    panel_ids = np.array([panel_id for panel_id, _ in rows], np.int64)
    return pd.DataFrame({"panel_id": panel_ids, "answer": text_column([answer for _, answer in rows])})


def _read_all(study: Study, stamp: tuple[object, ...]) -> Reading:
    # First, so that a vote cast during the reading is read again next time.
    last_vote_id = Vote.objects.filter(panel__study=study).aggregate(last=Max("id"))["last"] or 0
    videos = rollout_table(study.benchmark, study.panels.values_list(*ROLLOUT_FIELDS, "id"), ["id"])
    return Reading(study, stamp, last_vote_id, videos, _seat_table(_answered_seats(study)))


def _catch_up(kept: Reading) -> Reading | None:
    """None if it takes a full reading."""
    answered = _answered_seats(kept.study).count()
    later = Vote.objects.filter(id__gt=kept.last_vote_id, panel__study=kept.study)
    votes = dict(later.values_list("id", "panel_id")[: MOST_PANELS_REREAD + 1])
    if len(votes) > MOST_PANELS_REREAD:
        return None
    if not votes:
        return kept if len(kept.seats) == answered else None
    changed = set(votes.values())
    fresh = _seat_table(Seat.objects.filter(panel_id__in=changed).exclude(answer=""))
    same = kept.seats[~kept.seats["panel_id"].isin(changed)]
    if len(same) + len(fresh) < answered:
        return None
    answers = pd.api.types.union_categoricals([same["answer"], fresh["answer"]])
    seats = pd.DataFrame(
        {"panel_id": np.concatenate([same["panel_id"], fresh["panel_id"]]), "answer": answers}
    )
    return Reading(kept.study, kept.stamp, max(votes), kept.videos, seats)
