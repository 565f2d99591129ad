"""Pages whose address is a secret."""

from collections.abc import Callable
from functools import wraps

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache


def secret_link(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Open to whoever has the address, and kept out of caches, search engines and Referer headers."""

    @wraps(view)
    def guarded(request: HttpRequest, **secrets: str) -> HttpResponse:
        response = view(request, **secrets)
        # Not no-referrer: under it a form sends `Origin: null`, which the CSRF check refuses.
        response["Referrer-Policy"] = "strict-origin"
        response["X-Robots-Tag"] = "noindex"
        return response

    return login_not_required(never_cache(guarded))


def dead_link(request: HttpRequest, advice: str) -> HttpResponse:
    return render(request, "signin/dead_link.html", {"advice": advice}, status=404)
