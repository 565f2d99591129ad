"""How well each annotator of a study does: on gold clips, against the others, and for time."""

from collections.abc import Iterable
from dataclasses import dataclass

import pandas as pd
from django.db.models import Count, F, Q

from evaluation.answers import NO_OUTCOME
from pawannot.accounts.models import User
from pawannot.annotation.models import KnownClip, Member, Seat, Study, Task, Vote

VOTE_COLUMNS = ["panel", "annotator", "answer"]


@dataclass(frozen=True)
class AnnotatorQuality:
    annotator: int
    name: str
    # Those that count or, for the excluded, those on record.
    votes: int
    gold_answered: int
    gold_right: int
    # Of the others' counted votes on the same videos, the percentage that equals theirs.
    agreement: float | None
    median_seconds: float | None
    failed_practice: bool
    excluded: bool
    exclusion_reason: str

    @property
    def gold_accuracy(self) -> float | None:
        return 100 * self.gold_right / self.gold_answered if self.gold_answered else None


def annotator_quality(study: Study) -> list[AnnotatorQuality]:
    """Everyone who is a member, has votes or is excluded, in order of name."""
    reasons = dict(study.exclusions.values_list("annotator", "reason"))
    votes, agreement = votes_and_agreement(study, list(reasons))
    tasks = Task.objects.filter(member__batch__study=study)
    gold_tasks = tasks.filter(
        known_clip__in=study.known_clips.filter(kind=KnownClip.Kind.GOLD), answer__gt=""
    )
    gold = {
        annotator: (answered, right)
        for annotator, answered, right in gold_tasks.values_list("member__annotator").annotate(
            answered=Count("id"), right=Count("id", filter=Q(answer=F("known_clip__answer")))
        )
    }
    timed = tasks.filter(panel__isnull=False, milliseconds__isnull=False)
    times = pd.DataFrame(list(timed.values_list("member__annotator", "milliseconds")), columns=["who", "ms"])
    seconds = (times.groupby("who")["ms"].median() / 1000).to_dict()
    standings = list(Member.objects.filter(batch__study=study).values_list("annotator", "standing"))
    failed = {annotator for annotator, standing in standings if standing == Member.Standing.FAILED}
    people = User.objects.filter(id__in={*votes, *reasons, *dict(standings)}).order_by("name")
    return [
        AnnotatorQuality(
            id_,
            name,
            votes.get(id_, 0),
            *gold.get(id_, (0, 0)),
            agreement=agreement.get(id_),
            median_seconds=seconds.get(id_),
            failed_practice=id_ in failed,
            excluded=id_ in reasons,
            exclusion_reason=reasons.get(id_, ""),
        )
        for id_, name in people.values_list("id", "name")
    ]


def votes_and_agreement(study: Study, excluded: list[int]) -> tuple[dict[int, int], dict[int, float]]:
    """By annotator. The excluded are compared with the counted votes, and are no part of anyone's rest."""
    counted = vote_table(Seat.objects.filter(panel__study=study, answer__gt="").values_list(*VOTE_COLUMNS))
    on_record = Vote.objects.filter(panel__study=study, annotator__in=excluded).order_by("id")
    latest = vote_table(on_record.values_list(*VOTE_COLUMNS)).drop_duplicates(VOTE_COLUMNS[:2], keep="last")
    votes = pd.concat([counted.assign(counts=1), latest.assign(counts=0)], ignore_index=True)
    votes["answer"] = votes["answer"].mask(votes["answer"].isin(NO_OUTCOME), NO_OUTCOME[0])
    votes["others"] = votes.groupby("panel")["counts"].transform("sum") - votes["counts"]
    votes["alike"] = votes.groupby(["panel", "answer"])["counts"].transform("sum") - votes["counts"]
    by_annotator = votes.groupby("annotator")
    pairs = by_annotator[["alike", "others"]].sum()
    agreement = (100 * pairs["alike"] / pairs["others"]).dropna()
    return by_annotator.size().to_dict(), agreement.to_dict()  # type: ignore[return-value]


def vote_table(rows: Iterable[tuple[int, int | None, str]]) -> pd.DataFrame:
    return pd.DataFrame(list(rows), columns=VOTE_COLUMNS).astype({"panel": int, "annotator": int})
