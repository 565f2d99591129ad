"""How well each annotator of a study does: on gold clips, against the others, and for time."""

from collections import Counter
from dataclasses import dataclass

from evaluation.answers import NO_OUTCOME
from evaluation.coding import NO_OUTCOME_CODE
from pawannot.accounts.models import User
from pawannot.annotation.models import KnownClip, Member, Study, Task, Vote
from pawannot.reports.counted_votes import answer_table, read_study, stacked
from pawannot.reports.tables import read_columns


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
    members = list(Member.objects.filter(batch__study=study).values_list("id", "annotator", "standing"))
    annotator_of = {member: annotator for member, annotator, _ in members}
    failed = {annotator for _, annotator, standing in members if standing == Member.Standing.FAILED}
    gold_answered, gold_right = gold_counts(study)
    seconds = median_seconds(study, annotator_of)
    people = User.objects.filter(id__in={*votes, *reasons, *annotator_of.values()}).order_by("name")
    return [
        AnnotatorQuality(
            id_,
            name,
            votes.get(id_, 0),
            gold_answered=gold_answered[id_],
            gold_right=gold_right[id_],
            agreement=agreement.get(id_),
            median_seconds=seconds.get(id_),
            failed_practice=id_ in failed,
            excluded=id_ in reasons,
            exclusion_reason=reasons.get(id_, ""),
        )
        for id_, name in people.values_list("id", "name")
    ]


def gold_counts(study: Study) -> tuple[Counter[int], Counter[int]]:
    """By annotator: the gold clips answered, and those answered right."""
    gold = study.known_clips.filter(kind=KnownClip.Kind.GOLD)
    tasks = Task.objects.filter(known_clip__in=gold, answer__gt="")
    rows = list(tasks.values_list("member__annotator", "answer", "known_clip__answer"))
    return Counter(who for who, _, _ in rows), Counter(who for who, given, right in rows if given == right)


def median_seconds(study: Study, annotator_of: dict[int, int]) -> dict[int, float]:
    timed = Task.objects.filter(study.in_panels(), milliseconds__isnull=False)
    times = read_columns(timed, member=int, milliseconds=int)
    medians = times.groupby(times["member"].map(annotator_of))["milliseconds"].median() / 1000
    return medians.to_dict()  # type: ignore[return-value]


def votes_and_agreement(study: Study, excluded: list[int]) -> tuple[dict[int, int], dict[int, float]]:
    """By annotator. The excluded are compared with the counted votes, and are no part of anyone's rest."""
    on_record = answer_table(Vote.objects.filter(study.in_panels(), annotator__in=excluded).order_by("id"))
    latest = on_record.drop_duplicates(["panel_id", "annotator_id"], keep="last")
    votes = stacked(read_study(study).seats.assign(counts=1), latest.assign(counts=0))
    answers = votes["answer"].cat.codes.mask(votes["answer"].isin(NO_OUTCOME), NO_OUTCOME_CODE)
    votes["others"] = votes.groupby("panel_id")["counts"].transform("sum") - votes["counts"]
    votes["alike"] = votes.groupby([votes["panel_id"], answers])["counts"].transform("sum") - votes["counts"]
    by_annotator = votes.groupby("annotator_id")
    pairs = by_annotator[["alike", "others"]].sum()
    agreement = (100 * pairs["alike"] / pairs["others"]).dropna()
    return by_annotator.size().to_dict(), agreement.to_dict()  # type: ignore[return-value]
