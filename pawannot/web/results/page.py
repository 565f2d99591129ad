"""What every results page shares: who may open it, and which benchmark, study and judge it is about."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, TypeVar
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from pawannot.annotation.models import Study
from pawannot.catalog.models import Benchmark
from pawannot.judging.models import Judge
from pawannot.reports.choices import Choice, judges_of
from pawannot.reports.results import Results
from pawannot.web.access import for_researchers

Named = TypeVar("Named", Benchmark, Study, Judge)
Page = Callable[..., HttpResponse]

TABS = {
    "": "Leaderboard",
    "robustness/": "Robustness",
    "agreement/": "Agreement",
    "confusion/": "Confusion",
    "humans/": "Human scores",
    "interventions/": "Interventions",
    "review/": "Review",
    "exports/": "Exports",
}


class PageResults(Results):
    """A page never asks for a name: it takes the newest benchmark and study, and the first judge."""

    def __init__(self, request: HttpRequest, benchmarks: list[Benchmark]) -> None:
        asked = request.GET
        studies = list(Study.objects.select_related("benchmark").order_by("-id"))
        if asked.get("study") and not asked.get("benchmark"):
            benchmark = _picked(studies, asked["study"]).benchmark
        else:
            benchmark = _picked(benchmarks, asked.get("benchmark"))
        studies = [study for study in studies if study.benchmark_id == benchmark.id]
        judges = list(judges_of(benchmark))
        study = _picked(studies, asked.get("study")) if studies else None
        if asked.get("judge") and all(judge.name != asked["judge"] for judge in judges):
            judges.append(_picked(list(Judge.objects.all()), asked["judge"]))
        judge = _picked(judges, asked.get("judge")) if judges else None
        super().__init__(Choice(benchmark, study, judge))
        self.options: dict[str, Sequence[Benchmark | Study | Judge]] = {
            "benchmark": benchmarks,
            "study": studies,
            "judge": judges,
        }
        chosen = {"benchmark": benchmark, "study": study, "judge": judge}
        self.names = {kind: row.name for kind, row in chosen.items() if row}
        # Links carry only what there was a choice about.
        self.query = {kind: name for kind, name in self.names.items() if len(self.options[kind]) > 1}


def _picked(rows: Sequence[Named], name: object) -> Named:
    for row in rows:
        if not name or row.name == name:
            return row
    raise Http404


def results_page(view: Page) -> Page:
    """Calls `view(request, results, ...)`, once there is a benchmark to have results on."""

    @for_researchers
    @never_cache
    @wraps(view)
    def page(request: HttpRequest, **parameters: Any) -> HttpResponse:
        if benchmarks := list(Benchmark.objects.order_by("-id")):
            return view(request, PageResults(request, benchmarks), **parameters)
        if parameters:
            raise Http404
        return render(request, "results/nothing_yet.html")

    return page


def render_results(
    request: HttpRequest, results: PageResults, template: str, context: dict[str, Any], tab: str | None = None
) -> HttpResponse:
    """`tab` is the one to mark, for a page that has none of its own."""
    shared = {
        "results": results,
        "origin": results.origin,
        "query": results.query,
        "query_string": urlencode(results.query),
        "api_query": urlencode(results.names),
        "tabs": TABS.items(),
        "current_tab": request.path.removeprefix("/results/") if tab is None else tab,
        "switches": [
            (
                kind,
                results.names[kind],
                [(row.name, _switched(request, results, kind, row.name, tab)) for row in rows],
            )
            for kind, rows in results.options.items()
            if len(rows) > 1
        ],
    }
    return render(request, template, shared | context)


def _switched(request: HttpRequest, results: PageResults, kind: str, name: str, tab: str | None) -> str:
    """The same page with another choice. Another benchmark has other runs, scenes, studies and judges."""
    if kind == "benchmark":
        return f"{request.path if tab is None else f'/results/{tab}'}?{urlencode({kind: name})}"
    kept = {key: value for key, value in request.GET.items() if key != "page"}
    return f"{request.path}?{urlencode({**kept, **results.query, kind: name})}"
