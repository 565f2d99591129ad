"""A new study, and a study's live board."""

from django.db.models import Count
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from evaluation.agreement import CAVEAT
from evaluation.problems import Refusal
from pawannot.annotation.models import Study
from pawannot.annotation.monitoring.board import study_board
from pawannot.annotation.monitoring.estimate import estimate_study
from pawannot.api.admin.studies import Sample
from pawannot.catalog.models import Benchmark
from pawannot.reports.live import agreement_so_far
from pawannot.web.console.pages import Context, chosen, page


def study_by_id(pk: int) -> Study:
    return get_object_or_404(Study.objects.select_related("benchmark"), pk=pk)


@page("study_new")
def new_study(request: HttpRequest) -> Context:
    benchmarks = Benchmark.objects.order_by("-id")
    benchmark = chosen(request, "benchmark", benchmarks) or benchmarks.first()
    runs = (
        benchmark.runs.annotate(videos=Count("rollouts__video")).filter(videos__gt=0) if benchmark else None
    )
    return {"benchmarks": benchmarks, "benchmark": benchmark, "runs": runs and runs.order_by("name")}


@page("parts/estimate")
def estimate(request: HttpRequest) -> Context:
    sample = Sample(data=request.GET)
    if not sample.is_valid():
        return {"refusal": "Sizes are whole numbers."}
    try:
        size = estimate_study(**sample.validated_data)
    except Refusal as refusal:
        return {"refusal": str(refusal)}
    return {"estimate": size, "panel_size": size.votes // size.videos}


@page("board")
def board(request: HttpRequest, pk: int) -> Context:
    study = study_by_id(pk)
    return {"study": study, "view": "board", "board": study_board(study)}


@page("parts/agreement")
def agreement(request: HttpRequest, pk: int) -> Context:
    study = study_by_id(pk)
    return {"study": study, "agreement": agreement_so_far(study), "caveat": CAVEAT}
