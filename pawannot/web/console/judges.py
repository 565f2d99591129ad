"""Starting, stopping and watching the judges that the operator has configured."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from pawannot.annotation.models import Study
from pawannot.api.admin.judges import JudgeScope
from pawannot.catalog.models import Benchmark
from pawannot.judging.models import Judge
from pawannot.judging.progress import judge_progress
from pawannot.judging.selection import rollouts_to_judge
from pawannot.web.console.pages import Context, page


@page("judges", tab="judges")
def judges(request: HttpRequest) -> Context:
    return {
        "judges": Judge.objects.order_by("name"),
        "benchmarks": Benchmark.objects.order_by("-id"),
        "studies": Study.objects.order_by("-id"),
    }


@page("parts/judge_progress")
def progress(request: HttpRequest, pk: int) -> Context:
    """With how many videos a start would queue, as its form now stands."""
    judge = get_object_or_404(Judge, pk=pk)
    context: Context = {"judge": judge, "progress": judge_progress(judge), "to_judge": None}
    scope = JudgeScope(data=request.GET)
    if scope.is_valid() and not context["progress"].queued:
        limit = scope.validated_data.pop("limit")
        context["to_judge"] = rollouts_to_judge(judge, **scope.validated_data).order_by()[:limit].count()
    return context
