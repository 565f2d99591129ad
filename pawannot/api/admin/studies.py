"""Sizing, creating and watching studies."""

from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from pawannot.annotation import studies
from pawannot.annotation.models import Study
from pawannot.annotation.monitoring import board, estimate
from pawannot.api.access import caller
from pawannot.api.admin.shapes import Pages, Shape, by_id, names, reply
from pawannot.api.bodies import parsed, schema_of
from pawannot.catalog.models import Benchmark


class Sample(Shape):
    benchmark = by_id(Benchmark.objects.all())
    per_scene = serializers.IntegerField(required=False, help_text="Videos a scene, balanced over the runs.")
    cells = serializers.IntegerField(required=False, help_text="Whole cells. With neither: every video.")
    runs = names(required=False, help_text="By default, all of the benchmark's.")
    panel_size = serializers.IntegerField(required=False)


class NewStudy(Sample):
    name = serializers.CharField()
    min_votes = serializers.IntegerField(required=False)
    seed = serializers.IntegerField(required=False)


class QualityChange(Shape):
    pass_mark = serializers.IntegerField(required=False)
    gold_rate = serializers.IntegerField(required=False)


class StudySettings(serializers.ModelSerializer[Study]):
    class Meta:
        model = Study
        fields = [
            *("id", "name", "benchmark", "panel_size", "min_votes", "sampling", "sample_size", "seed"),
            *("pass_mark", "gold_rate", "created_at"),
        ]


class Studies(generics.ListAPIView[Study]):
    """Studies, newest first."""

    queryset = Study.objects.order_by("-id")
    serializer_class = StudySettings
    pagination_class = Pages

    @extend_schema(request=NewStudy, responses={201: StudySettings})
    def post(self, request: Request) -> Response:
        """Create a study of every video, or of a seeded sample. Labelling starts with a batch."""
        study = studies.create_study(**parsed(NewStudy, request), actor=caller(request))
        return Response(StudySettings(study).data, 201)


class Estimate(APIView):
    @extend_schema(request=Sample, responses={200: schema_of(estimate.StudyEstimate)})
    def post(self, request: Request) -> Response:
        """The size of such a study in videos, votes and hours. Nothing is created."""
        return reply(estimate.estimate_study(**parsed(Sample, request)))


class OneStudy(generics.RetrieveAPIView[Study]):
    """A study's settings."""

    queryset = Study.objects.all()
    serializer_class = StudySettings

    @extend_schema(request=QualityChange)
    def patch(self, request: Request, pk: int) -> Response:
        """Change the practice round's pass mark, or how often gold clips are slipped in. Both in percent."""
        study = self.get_object()
        wanted = {"pass_mark": study.pass_mark, "gold_rate": study.gold_rate} | parsed(QualityChange, request)
        studies.set_quality(study=study, **wanted, actor=caller(request))
        return Response(StudySettings(study).data)


class StudyBoard(APIView):
    @extend_schema(responses={200: schema_of(board.Board)})
    def get(self, request: Request, pk: int) -> Response:
        """Progress by batch, pace, expected finish, stalled seats, and reported and parked clips."""
        return reply(board.study_board(Study.objects.get(pk=pk)))
