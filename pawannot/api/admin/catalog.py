"""Benchmarks, and which of their runs' videos are there."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from pawannot.api.admin.shapes import reply
from pawannot.api.bodies import schema_of
from pawannot.catalog import grid
from pawannot.catalog.models import Run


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
