"""The queue of videos to look at again, and one video in full."""

from dataclasses import asdict
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from evaluation.problems import Refusal
from evaluation.video import Undecodable
from pawannot.annotation.models import Panel
from pawannot.annotation.rulings import LONGEST_NOTE, rule_on, withdraw_ruling
from pawannot.catalog.models import Rollout
from pawannot.reports.clips import clip_of, flattened, judged_frames
from pawannot.reports.review import DISPUTED, RULED, SHOWN, TIERS, Filters, Queue
from pawannot.web.access import for_admins, visitor
from pawannot.web.results.page import PageResults, render_results, results_page

CASES_A_PAGE = 50


def _filters(request: HttpRequest) -> Filters:
    def one_of(name: str, known: Any) -> str:
        return value if (value := request.GET.get(name, "")) in known else ""

    run, scene = request.GET.get("run", ""), request.GET.get("scene", "")
    return Filters(
        one_of("show", SHOWN) or DISPUTED, run, scene, one_of("tier", TIERS), one_of("ruled", RULED)
    )


def _queue_query(results: PageResults, filters: Filters) -> str:
    return urlencode({**results.query, **{name: value for name, value in asdict(filters).items() if value}})


@results_page
def review(request: HttpRequest, results: PageResults) -> HttpResponse:
    report, context = results.report, {}
    if panels := report.panels:
        filters, rule = _filters(request), panels.rule
        options = {
            "show": SHOWN,
            "run": {"": "All runs", **{run: run for run in sorted(report.runs)}},
            "scene": {"": "All scenes", **{scene: scene for scene in report.benchmark.scenes}},
            "tier": {"": "Any", **{tier: rule.tier_name(tier) for tier in TIERS if rule.tiers[tier]}},
            "ruled": {"": "Either", **RULED},
        }
        titles = ("Show", "Run", "Scene", "Consensus", "Ruling")
        context = {
            "fields": [
                (name, title, getattr(filters, name), list(choices.items()))
                for title, (name, choices) in zip(titles, options.items(), strict=True)
            ],
            "page": Paginator(Queue(report, filters), CASES_A_PAGE).get_page(request.GET.get("page")),
            "queue_query": _queue_query(results, filters),
        }
    return render_results(request, results, "results/review.html", context)


@results_page
def clip(request: HttpRequest, results: PageResults, rollout_id: int) -> HttpResponse:
    try:
        found = clip_of(results.choice, rollout_id, visitor(request))
    except Rollout.DoesNotExist:
        raise Http404 from None
    filters, verdict, in_queue = _filters(request), found.verdict, "show" in request.GET
    provenance = verdict.provenance if verdict and isinstance(verdict.provenance, dict) else {}
    context: dict[str, Any] = {
        "clip": found,
        "scene": found.rollout.scene.as_value(),
        "queue_query": _queue_query(results, filters) if in_queue else "",
        "readout": flattened(verdict and verdict.outcome_readout),
        "audit": flattened(verdict and verdict.trustworthiness_audit),
        "future": flattened(provenance.get("future")),
        "failure": provenance.get("error"),
        "saw_frames": "frame_indices" in provenance,
        "longest_note": LONGEST_NOTE,
    }
    if results.choice.study and (placed := Queue(results.report, filters).find(rollout_id)):
        context["case"], context["queue"] = placed
    if video := found.rollout.video:
        try:
            context["frames"] = judged_frames(video.original)
        except (Undecodable, OSError) as error:
            context["frames_error"] = str(error) if isinstance(error, Undecodable) else "its file is missing"
    return render_results(request, results, "results/clip.html", context, tab="review/" if in_queue else "")


@for_admins
@require_POST
def ruling(request: HttpRequest, panel_id: int) -> HttpResponse:
    panel, form = get_object_or_404(Panel, id=panel_id), request.POST
    try:
        if "withdraw" in form:
            withdraw_ruling(panel=panel, actor=visitor(request))
        else:
            # A browser sends each line break as two characters, and counts it as one.
            note = form.get("note", "").replace("\r\n", "\n")
            rule_on(panel=panel, answer=form.get("answer", ""), note=note, actor=visitor(request))
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect(f"/results/clips/{panel.rollout_id}/?{request.GET.urlencode()}")
