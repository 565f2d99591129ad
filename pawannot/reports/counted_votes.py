"""A study's counted votes as panels, kept up to date without reading every seat again.

Reading all seats takes a noticeable time, and pages ask for them while people vote. So each process keeps its
last reading. A panel's counted votes can change in three ways, and the next reading catches each:

- A vote or a revision is a new Vote row. Its panel is read again.
- A held seat is freed and a surplus vote takes it. Every panel that had a held seat is read again.
- An admin imports, excludes or readmits, which leaves an audit entry. Everything is read again.
"""

import threading
from dataclasses import dataclass, replace
from functools import cached_property

import pandas as pd
from django.db.models import Count, Exists, Max, OuterRef, QuerySet

from evaluation import coding
from evaluation.answers import ROLLOUT_KEY
from evaluation.consensus import Panels, decide_panels
from evaluation.rule import Rule
from pawannot.accounts.models import AuditEntry
from pawannot.annotation.models import Member, Seat, Study, Task, Vote
from pawannot.reports.tables import ROLLOUT_FIELDS, read_columns, rollout_table, text_column

MOST_STUDIES_KEPT = 4
MOST_PANELS_REREAD = 5000


@dataclass(frozen=True, eq=False)
class Reading:
    study: Study
    # Changes whenever anything but a vote may have changed the study.
    stamp: tuple[object, ...]
    # Votes on a study are written under its lock, so their ids commit in order.
    last_vote_id: int
    held: set[int]
    # Every panel: its `id`, and its rollout's id and key.
    videos: pd.DataFrame
    # Every answered seat: `panel_id`, `annotator_id` and `answer`.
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
        audits = AuditEntry.objects.aggregate(Count("id"), Max("at"))
        panels = study.panels.aggregate(Count("id"), Max("id"))
        stamp = (study.created_at, study.panel_size, study.min_votes, *audits.values(), *panels.values())
        kept = _readings.pop(study.id, None)
        reading = (_catch_up(kept) if kept and kept.stamp == stamp else None) or _read_all(study, stamp)
        _readings[study.id] = reading
        if len(_readings) > MOST_STUDIES_KEPT:
            del _readings[next(iter(_readings))]
        return reading


def _votes(study: Study) -> QuerySet[Vote]:
    # Not a join, for which SQLite would walk all of the study's panels and not just the last few ids.
    return Vote.objects.filter(Exists(study.panels.filter(id=OuterRef("panel_id"))))


def _held_panels(study: Study) -> set[int]:
    members = Member.objects.filter(batch__study=study)
    held = Task.objects.filter(member__in=members, lease_until__isnull=False)
    return set(held.values_list("panel_id", flat=True)) - {None}


def answer_table(rows: QuerySet[Seat] | QuerySet[Vote]) -> pd.DataFrame:
    """The `panel_id`, `annotator_id` and `answer` of those that have an answer."""
    table = read_columns(rows.exclude(answer=""), panel_id=int, annotator_id=int, answer=object)
    return table.assign(answer=text_column(table["answer"]))


def stacked(*tables: pd.DataFrame) -> pd.DataFrame:
    """Plain `concat` would turn the answers' categories into text."""
    answers = pd.api.types.union_categoricals([table["answer"] for table in tables])
    numbers = pd.concat([table.drop(columns="answer") for table in tables], ignore_index=True)
    return numbers.assign(answer=answers)


def _read_all(study: Study, stamp: tuple[object, ...]) -> Reading:
    # The seats come last, so that whatever changes during a reading is read again by the next.
    last_vote_id = _votes(study).order_by("-id").values_list("id", flat=True).first() or 0
    held = _held_panels(study)
    videos = rollout_table(study.benchmark, study.panels.values_list(*ROLLOUT_FIELDS, "id"), ["id"])
    return Reading(
        study, stamp, last_vote_id, held, videos, answer_table(Seat.objects.filter(study.in_panels()))
    )


def _catch_up(kept: Reading) -> Reading | None:
    """None if so much has changed that a full reading is better."""
    later = _votes(kept.study).filter(id__gt=kept.last_vote_id)
    votes = dict(later.values_list("id", "panel_id")[: MOST_PANELS_REREAD + 1])
    if len(votes) + len(kept.held) > MOST_PANELS_REREAD:
        return None
    # A seat that was claimed since cannot have a surplus vote waiting, unless that vote is new too.
    if not (changed := {*votes.values(), *kept.held}):
        return kept
    held = _held_panels(kept.study)
    fresh = answer_table(Seat.objects.filter(panel_id__in=changed))
    same = kept.seats[~kept.seats["panel_id"].isin(changed)]
    return replace(
        kept, last_vote_id=max(votes, default=kept.last_vote_id), held=held, seats=stacked(same, fresh)
    )
