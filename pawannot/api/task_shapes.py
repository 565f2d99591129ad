"""What the task endpoints take and give. Nothing here may tell a run, a verdict, a vote or a gold clip."""

from typing import Any, Literal, NotRequired, TypedDict

from rest_framework import serializers

from evaluation.answers import NO_OUTCOME
from pawannot.annotation.tasks.dispatch import MOST_TASKS
from pawannot.annotation.tasks.leases import HeldTask
from pawannot.checks import LARGEST_INTEGER


class Wanted(serializers.Serializer[Any]):
    count = serializers.IntegerField(min_value=1, max_value=MOST_TASKS, default=1)


class Ballot(serializers.Serializer[Any]):
    answer = serializers.CharField(trim_whitespace=False)
    milliseconds = serializers.IntegerField(
        min_value=0, max_value=LARGEST_INTEGER, default=None, allow_null=True
    )


class ClipReport(serializers.Serializer[Any]):
    problem = serializers.CharField(max_length=500, allow_blank=True, default="")


class RubricSection(TypedDict):
    heading: str
    rules: list[str]


class BlindScene(TypedDict):
    id: str
    title: str
    action: str
    question: str
    image_url: str
    rubric: list[RubricSection]


class BlindTask(TypedDict):
    id: str
    video_url: str
    answers: list[str]
    frame_times: list[float]
    practice: bool
    attempt: int
    scene: BlindScene


class NextTasks(TypedDict):
    state: Literal["ready", "waiting", "done"]
    tasks: list[BlindTask]
    reason: NotRequired[str]
    completion_code: NotRequired[str]


class Feedback(TypedDict):
    correct: bool
    answer: str
    explanation: str


class VoteReceipt(TypedDict):
    counted: bool
    feedback: NotRequired[Feedback]


def blind_task(task: HeldTask) -> BlindTask:
    url = f"/api/v1/tasks/{task.public_id}"
    return {
        "id": str(task.public_id),
        "video_url": f"{url}/video/",
        "answers": [*task.labels, *NO_OUTCOME],
        "frame_times": task.frame_times,
        "practice": task.is_practice,
        "attempt": task.attempt,
        "scene": {
            "id": task.scene_id,
            "title": task.title,
            "action": task.action,
            "question": task.rubric["question"],
            "image_url": f"{url}/image/",
            "rubric": [{"heading": heading, "rules": rules} for heading, rules in task.rubric["sections"]],
        },
    }
