"""Benchmarks, runs, single clips and uploads."""

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from evaluation.run_names import condition_of, model_of
from pawannot.catalog import grid
from pawannot.catalog.models import Benchmark, Rollout, Run
from pawannot.catalog.playback import preparation_error
from pawannot.uploads.models import Upload
from pawannot.uploads.receiving import uploads_with_progress
from pawannot.web.console.pages import Context, chosen, page, paged

UPLOADS_PER_PAGE = 10
UPLOAD_TITLES: dict[str, str] = {
    Upload.Kind.BENCHMARK: "Upload a benchmark",
    Upload.Kind.VIDEOS: "Upload rollouts",
    Upload.Kind.ROWS: "Upload a judge's rows",
    Upload.Kind.VOTES: "Upload votes",
    Upload.Kind.CONTROLS: "Upload control pairs",
}


@page("data", tab="data")
def data(request: HttpRequest) -> Context:
    uploads = Upload.objects.select_related("admin").order_by("-id")
    return {"benchmarks": grid.benchmark_tallies(), "page": paged(request, uploads, UPLOADS_PER_PAGE)}


@page("run", tab="data")
def run(request: HttpRequest, pk: int) -> Context:
    found = get_object_or_404(Run.objects.select_related("benchmark"), pk=pk)
    rows = grid.run_grid(found)
    return {"run": found, "grid": rows, "totals": grid.slot_totals(rows)}


@page("rollout", tab="data")
def rollout(request: HttpRequest, pk: int) -> Context:
    found = get_object_or_404(Rollout.objects.select_related("run", "scene", "video"), pk=pk)
    cell = Rollout.objects.filter(run=found.run, scene=found.scene).order_by("repeat_index")
    return {
        **player(found),
        "previous": cell.filter(repeat_index__lt=found.repeat_index).last(),
        "next": cell.filter(repeat_index__gt=found.repeat_index).first(),
    }


def player(shown: Rollout) -> Context:
    """For parts/player.html. The clip is prepared here, so that the page can say why it will not play."""
    if shown.video is None:
        return {"rollout": shown, "unplayable": shown.video_error or "This rollout has no video."}
    return {"rollout": shown, "unplayable": preparation_error(shown.video)}


@page("upload_new", tab="data")
def new_upload(request: HttpRequest, kind: str) -> Context:
    if kind not in UPLOAD_TITLES:
        raise Http404
    benchmark = (
        chosen(request, "benchmark", Benchmark.objects.all()) or Benchmark.objects.order_by("id").last()
    )
    options = {}
    if earlier := chosen(request, "like", Upload.objects.all()):
        benchmark, options = earlier.benchmark, earlier.options
    elif extended := chosen(request, "run", Run.objects.all()):
        benchmark = extended.benchmark
        options = {"model": model_of(extended.name), "condition": condition_of(extended.name)}
    if benchmark is None:
        # Everything else belongs to a benchmark, so that comes first.
        kind = Upload.Kind.BENCHMARK
    return {
        "kind": kind,
        "title": UPLOAD_TITLES[kind],
        "fields_template": f"console/upload_fields/{kind}.html",
        "benchmark": None if kind == Upload.Kind.BENCHMARK else benchmark,
        "options": options,
    }


@page("upload", tab="data")
def upload(request: HttpRequest, pk: int) -> Context:
    return {"upload": get_object_or_404(uploads_with_progress(), pk=pk)}
