"""The leaderboard, and the way from it down to a cell's clips."""

from collections import defaultdict

from django.http import Http404, HttpRequest, HttpResponse

from evaluation.answers import NO_OUTCOME
from evaluation.metrics import METRIC_NAMES
from evaluation.robustness.null import null_mean
from pawannot.catalog.models import Rollout
from pawannot.judging.models import Verdict
from pawannot.reports.charts import line_chart, scale_for
from pawannot.reports.sections.distributions import distribution, run_section
from pawannot.reports.sections.leaderboard import leaderboard_section
from pawannot.reports.sections.robustness import robustness_section
from pawannot.web.results.page import PageResults, render_results, results_page


@results_page
def leaderboard(request: HttpRequest, results: PageResults) -> HttpResponse:
    context = {"report": results.report, **leaderboard_section(results.report)}
    return render_results(request, results, "results/leaderboard.html", context)


@results_page
def robustness(request: HttpRequest, results: PageResults) -> HttpResponse:
    context = {"report": results.report, **robustness_section(results.report)}
    return render_results(request, results, "results/robustness.html", context)


@results_page
def interventions(request: HttpRequest, results: PageResults) -> HttpResponse:
    context = {"interventions": results.interventions}
    return render_results(request, results, "results/interventions.html", context)


@results_page
def run(request: HttpRequest, results: PageResults) -> HttpResponse:
    report = results.report
    context = run_section(report, request.GET.get("run", ""))
    if not context["tracks"]:
        raise Http404
    for each in context["tracks"]:
        each["differences"] = list(report.differences_from(each["standing"].score).items())
    return render_results(request, results, "results/run.html", context, tab="")


@results_page
def cell(request: HttpRequest, results: PageResults) -> HttpResponse:
    report, key = results.report, (request.GET.get("run"), request.GET.get("scene"))
    found = next((cell for cell in report.cells if (cell.run, cell.scene.scene_id) == key), None)
    if found is None:
        raise Http404
    pairs = report.human.pairs if report.human else []
    human = next((pair.human for pair in pairs if pair.judge is found), None)
    shown, metric = distribution(found), METRIC_NAMES[found.scene.track]
    human_shares = distribution(human).shares if human else [None] * len(shown.shares)
    context = {
        "cell": found,
        "metric": metric,
        "human": human,
        "shares": list(zip(shown.shares, human_shares, strict=True)),
        "scale": scale_for(n for s in (*shown.shares, *human_shares) if s for n in (s.observed, s.reference)),
        "null": null_mean([found]),
        "chart": line_chart(f"Expected {metric} (%)", {"": report.budget_curve(found)}, [""]),
        "clips": _clips_by_verdict(results, found.run, found.scene.scene_id),
    }
    return render_results(request, results, "results/cell.html", context, tab="")


def _clips_by_verdict(results: PageResults, run: str, scene_id: str) -> list[tuple[str, list[Rollout]]]:
    benchmark = results.choice.benchmark
    rollouts = Rollout.objects.filter(
        run__benchmark=benchmark, run__name=run, scene__name=scene_id, repeat_index__lt=benchmark.rollouts
    )
    verdicts = Verdict.objects.filter(judge=results.choice.judge, rollout__in=rollouts)
    answers = dict(verdicts.values_list("rollout_id", "answer"))
    by_answer = defaultdict(list)
    for rollout in rollouts.order_by("repeat_index"):
        by_answer[answers.get(rollout.id, "")].append(rollout)
    order = [*results.report.benchmark.scenes[scene_id].labels, *NO_OUTCOME, ""]
    return [(answer, by_answer[answer]) for answer in order if answer in by_answer]
