"""The benchmark, study and judge that a request names."""

from typing import Any

from rest_framework.request import Request
from rest_framework.views import APIView

from pawannot.api.access import IsResearcherOrAdmin
from pawannot.api.results.shapes import Chosen
from pawannot.reports.choices import choose
from pawannot.reports.results import Results


class ResultsView(APIView):
    permission_classes = [IsResearcherOrAdmin]


def asked_for(request: Request, shape: type[Chosen] = Chosen) -> tuple[Results, dict[str, Any]]:
    """The results, and the query's other parameters."""
    query = shape(data=request.query_params)
    query.is_valid(raise_exception=True)
    values = dict(query.validated_data)
    choice = choose(*(values.pop(kind, None) for kind in ("benchmark", "study", "judge")))
    return Results(choice, values.pop("seed")), values
