"""What the results API takes and gives."""

from typing import Any, TypedDict

from rest_framework import serializers

from pawannot.annotation.rulings import LONGEST_NOTE
from pawannot.checks import LARGEST_INTEGER
from pawannot.reports.review import DISPUTED, RULED, SHOWN, TIERS


def optional_name(help_text: str) -> serializers.CharField:
    return serializers.CharField(required=False, allow_blank=True, trim_whitespace=False, help_text=help_text)


class Chosen(serializers.Serializer[Any]):
    benchmark = optional_name("Needed where there is more than one.")
    study = optional_name("Needed where the benchmark has more than one.")
    judge = optional_name("Needed where more than one has judged the benchmark.")
    seed = serializers.IntegerField(min_value=0, max_value=LARGEST_INTEGER, default=0)


class ReviewQuery(Chosen):
    show = serializers.ChoiceField(list(SHOWN.items()), default=DISPUTED)
    run = optional_name("Only this run's videos.")
    scene = optional_name("Only this scene's videos.")
    tier = serializers.ChoiceField(TIERS, required=False)
    ruled = serializers.ChoiceField(list(RULED), required=False)
    offset = serializers.IntegerField(min_value=0, max_value=LARGEST_INTEGER, default=0)
    limit = serializers.IntegerField(min_value=1, max_value=1000, default=100)


class NewRuling(serializers.Serializer[Any]):
    answer = serializers.CharField()
    note = serializers.CharField(max_length=LONGEST_NOTE, allow_blank=True, default="")


class ReportFile(TypedDict):
    path: str
    title: str
    url: str


class ReportFiles(TypedDict):
    files: list[ReportFile]


class AnswerCount(TypedDict):
    answer: str
    votes: int


class ReviewCase(TypedDict):
    rollout_id: int
    panel_id: int
    run: str
    scene_id: str
    repeat_index: int
    fate: str
    votes: list[AnswerCount]
    verdict: str | None
    ruling: str | None


class ReviewQueue(TypedDict):
    notice: str
    count: int
    cases: list[ReviewCase]


class CountedVote(TypedDict):
    annotator: str
    answer: str


class ClipVerdict(TypedDict):
    answer: str | None
    failure_code: str | None
    outcome_readout: dict[str, Any] | None
    trustworthiness_audit: dict[str, Any] | None


class StoredRuling(TypedDict):
    answer: str
    note: str
    admin: str
    at: str


class ClipInFull(TypedDict):
    notice: str
    run: str
    scene_id: str
    repeat_index: int
    video_url: str | None
    votes: list[CountedVote]
    verdict: ClipVerdict | None
    ruling: StoredRuling | None
