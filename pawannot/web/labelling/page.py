"""The labelling page. It is the same for every annotator: its script fetches the work from the API."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from pawannot.web.access import for_annotators, visitor

# Named up front, so that the browser fetches them together and not import by import.
MODULES = sorted(path.name for path in (settings.ASSETS / "static/js/labelling").glob("*.js"))


@never_cache
@for_annotators
def label(request: HttpRequest) -> HttpResponse:
    user = visitor(request)
    # The id alone is not enough: the demo and a real home can take turns at one address.
    storage_key = f"{user.pk}-{user.created_at.timestamp():.0f}"
    return render(request, "labelling/label.html", {"storage_key": storage_key, "modules": MODULES})
