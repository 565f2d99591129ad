"""Starting, stopping and watching judges. None is ever defined here."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from pawannot.annotation.models import Study
from pawannot.api.access import caller
from pawannot.api.admin.shapes import Pages, Shape, by_id, reply
from pawannot.api.bodies import parsed, schema_of
from pawannot.catalog.models import Benchmark
from pawannot.judging import work
from pawannot.judging.models import Judge
from pawannot.judging.progress import JudgeProgress, judge_progress

LARGEST_LIMIT = 10**9


class ConfiguredJudge(serializers.ModelSerializer[Judge]):
    class Meta:
        model = Judge
        fields = ["id", "name", "model", "base_url"]


class JudgeScope(Shape):
    benchmark = by_id(Benchmark.objects.all(), required=False, help_text="Every video of this benchmark.")
    study = by_id(Study.objects.all(), required=False, help_text="Instead, only this study's videos.")
    limit = serializers.IntegerField(min_value=1, max_value=LARGEST_LIMIT, default=None)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        study = attrs.get("study")
        benchmark = study.benchmark if study else attrs.get("benchmark")
        if benchmark is None:
            raise serializers.ValidationError("Give the `benchmark` or the `study` whose videos to judge.")
        return {"benchmark": benchmark, "study_id": study and study.id, "limit": attrs["limit"]}


class Judges(generics.ListAPIView[Judge]):
    """The judges. One with no `base_url` holds imported verdicts, and cannot be started."""

    queryset = Judge.objects.order_by("name")
    serializer_class = ConfiguredJudge
    pagination_class = Pages


class JudgeRun(APIView):
    @extend_schema(responses={200: schema_of(JudgeProgress)})
    def get(self, request: Request, pk: int) -> Response:
        """How far the judge has come."""
        return reply(judge_progress(Judge.objects.get(pk=pk)))

    @extend_schema(request=JudgeScope, responses={202: schema_of(JudgeProgress)})
    def post(self, request: Request, pk: int) -> Response:
        """Queue the videos that the judge has still to see."""
        judge = Judge.objects.get(pk=pk)
        work.start_judging(judge=judge, **parsed(JudgeScope, request), actor=caller(request))
        return reply(judge_progress(judge), 202)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Stop. Verdicts so far are kept, and the next start carries on from them."""
        work.stop_judging(judge=Judge.objects.get(pk=pk), actor=caller(request))
        return Response(status=204)
