"""What every page shows."""

from typing import Any

from django.http import HttpRequest

from pawannot.catalog.models import Benchmark


def site(request: HttpRequest) -> dict[str, Any]:
    return {"notices": Benchmark.objects.exclude(notice="").values_list("notice", flat=True).distinct()}
