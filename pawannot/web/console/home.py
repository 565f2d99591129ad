"""The console's first page: the studies, and for a newcomer the steps to the first one."""

from dataclasses import dataclass

from django.http import HttpRequest
from django.urls import reverse

from pawannot.accounts.models import Role, User
from pawannot.annotation.models import Batch, Study
from pawannot.annotation.monitoring.completion import study_progress
from pawannot.catalog.models import Benchmark, Video
from pawannot.web.console.pages import Context, page


@dataclass(frozen=True)
class Step:
    title: str
    explanation: str
    is_done: bool
    url: str


@page("home")
def home(request: HttpRequest) -> Context:
    studies = study_progress(Study.objects.all())
    steps = first_steps(newest_study=studies[0].id if studies else None)
    is_under_way = any(study.batches or study.votes for study in studies)
    return {
        "studies": studies,
        "steps": [] if is_under_way else steps,
        "next_step": next((step for step in steps if not step.is_done), None),
    }


def first_steps(newest_study: int | None) -> list[Step]:
    return [
        Step(
            "Upload a benchmark",
            "The scenes, with their source images and outcome labels.",
            Benchmark.objects.exists(),
            reverse("console-new-upload", args=["benchmark"]),
        ),
        Step(
            "Upload rollouts",
            "A folder of videos for each generator.",
            Video.objects.exists(),
            reverse("console-new-upload", args=["videos"]),
        ),
        Step(
            "Create a study",
            "Choose the videos to label, and see the cost in votes and hours.",
            newest_study is not None,
            reverse("console-new-study"),
        ),
        Step(
            "Invite annotators",
            "By default, seven different people label every video.",
            User.objects.filter(role=Role.ANNOTATOR).exists(),
            reverse("console-people"),
        ),
        Step(
            "Open a batch",
            "Labelling starts at once, and the board shows it live.",
            Batch.objects.exists(),
            reverse("console-new-batch", args=[newest_study]) if newest_study else "",
        ),
    ]
