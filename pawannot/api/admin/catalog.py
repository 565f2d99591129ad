"""Benchmarks, runs and their videos."""

from django.http import Http404, HttpResponseBase
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from evaluation.problems import Conflict
from pawannot.annotation.clips import preparation_error
from pawannot.api.admin.shapes import reply, schema_of
from pawannot.api.files import AnyAccept, stored_file_response
from pawannot.catalog import grid
from pawannot.catalog.models import Rollout, Run


class Benchmarks(APIView):
    @extend_schema(responses={200: schema_of(list[grid.BenchmarkTally])})
    def get(self, request: Request) -> Response:
        """Every benchmark, with its runs and how many of their videos are there."""
        return reply(grid.benchmark_tallies())


class RunGrid(APIView):
    @extend_schema(responses={200: schema_of(list[grid.SceneRow])})
    def get(self, request: Request, pk: int) -> Response:
        """Each scene's rollouts: present, missing, failed, or byte-identical to another of the benchmark."""
        return reply(grid.run_grid(Run.objects.get(pk=pk)))


class RolloutFile(APIView):
    content_negotiation_class = AnyAccept


class RolloutVideo(RolloutFile):
    @extend_schema(responses={(200, "video/mp4"): bytes})
    def get(self, request: Request, pk: int) -> HttpResponseBase:
        """The clip as annotators get it. It is prepared now if it has not been."""
        video = Rollout.objects.get(pk=pk).video
        if video is None:
            raise Http404
        if error := preparation_error(video):
            raise Conflict(f"This clip cannot be played: {error}")
        return stored_file_response(request, video.playback)


class RolloutImage(RolloutFile):
    @extend_schema(responses={(200, "image/*"): bytes})
    def get(self, request: Request, pk: int) -> HttpResponseBase:
        """The source image of the rollout's scene."""
        return stored_file_response(request, Rollout.objects.get(pk=pk).scene.source_image)
