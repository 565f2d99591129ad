"""The review queue, one rollout in full, and admins' rulings."""

from dataclasses import asdict

from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from evaluation.problems import Refusal
from pawannot.annotation.models import Panel, Ruling
from pawannot.annotation.rulings import rule_on, withdraw_ruling
from pawannot.api.access import IsAdmin, caller
from pawannot.api.bodies import parsed, schema_of
from pawannot.api.results import shapes
from pawannot.api.results.chosen import ResultsView, asked_for
from pawannot.reports.clips import clip_of
from pawannot.reports.review import Filters, Queue


def ruling_shape(ruling: Ruling) -> shapes.StoredRuling:
    return {
        "answer": ruling.answer,
        "note": ruling.note,
        "admin": ruling.admin.name,
        "at": ruling.at.isoformat(),
    }


class ReviewQueue(ResultsView):
    @extend_schema(parameters=[shapes.ReviewQuery], responses={200: schema_of(shapes.ReviewQueue)})
    def get(self, request: Request) -> Response:
        """A study's videos where the judge differs or the panel is undecided, or any others, by `show`."""
        results, filters = asked_for(request, shapes.ReviewQuery)
        if results.choice.study is None:
            raise Refusal("This benchmark has no study to review.")
        offset, limit = filters.pop("offset"), filters.pop("limit")
        queue = Queue(results.report, Filters(**filters))
        cases = [
            asdict(case) | {"votes": [{"answer": answer, "votes": votes} for answer, votes in case.votes]}
            for case in queue[offset : offset + limit]
        ]
        return Response({"notice": results.origin.notice, "count": len(queue), "cases": cases})


class RolloutInFull(ResultsView):
    @extend_schema(parameters=[shapes.Chosen], responses={200: schema_of(shapes.ClipInFull)})
    def get(self, request: Request, rollout_id: int) -> Response:
        """A rollout's votes, verdict and ruling. Only admins get annotators' names."""
        results = asked_for(request)[0]
        clip = clip_of(results.choice, rollout_id, caller(request))
        rollout, verdict = clip.rollout, clip.verdict
        reply: shapes.ClipInFull = {
            "notice": results.origin.notice,
            "run": rollout.run.name,
            "scene_id": rollout.scene.name,
            "repeat_index": rollout.repeat_index,
            "video_url": f"{request.path}video/" if rollout.video else None,
            "votes": [{"annotator": vote.annotator, "answer": vote.answer} for vote in clip.votes],
            "verdict": None,
            "ruling": ruling_shape(clip.ruling) if clip.ruling else None,
        }
        if verdict:
            reply["verdict"] = {
                "answer": verdict.answer or None,
                "failure_code": verdict.failure_code or None,
                "outcome_readout": verdict.outcome_readout,
                "trustworthiness_audit": verdict.trustworthiness_audit,
            }
        return Response(reply)


class PanelRuling(APIView):
    permission_classes = [IsAdmin]

    @extend_schema(request=shapes.NewRuling, responses={200: schema_of(shapes.StoredRuling)})
    def put(self, request: Request, panel_id: int) -> Response:
        """Store your own reading of a video. It is exported apart, and changes no statistic."""
        panel = Panel.objects.get(id=panel_id)
        return Response(
            ruling_shape(rule_on(panel=panel, actor=caller(request), **parsed(shapes.NewRuling, request)))
        )

    @extend_schema(responses={204: None})
    def delete(self, request: Request, panel_id: int) -> Response:
        """Withdraw a ruling."""
        withdraw_ruling(panel=Panel.objects.get(id=panel_id), actor=caller(request))
        return Response(status=status.HTTP_204_NO_CONTENT)
