"""What the console's views share. They only read: their forms post to the API."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, TypeVar
from urllib.parse import urlsplit

from django.core.paginator import Page, Paginator
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from pawannot.address import LOOPBACK
from pawannot.api.admin.shapes import link_to
from pawannot.web.access import for_admins

Context = dict[str, Any]
Row = TypeVar("Row", bound=Model)

ROWS_PER_PAGE = 50


def page(
    template: str, tab: str = "studies"
) -> Callable[[Callable[..., Context]], Callable[..., HttpResponse]]:
    """Makes an admins' view of a function that returns its template's context."""

    def decorate(context_of: Callable[..., Context]) -> Callable[..., HttpResponse]:
        @wraps(context_of)
        def view(request: HttpRequest, **arguments: Any) -> HttpResponse:
            context = {"tab": tab, **context_of(request, **arguments)}
            return render(request, f"console/{template}.html", context)

        return for_admins(require_safe(never_cache(view)))

    return decorate


def paged(
    request: HttpRequest, rows: QuerySet[Any] | Sequence[Any], size: int = ROWS_PER_PAGE
) -> "Page[Any]":
    return Paginator(rows, size).get_page(request.GET.get("page"))


def chosen(request: HttpRequest, parameter: str, rows: QuerySet[Row]) -> Row | None:
    """The row whose id the query string gives, if it gives one."""
    if parameter not in request.GET:
        return None
    try:
        return get_object_or_404(rows, pk=request.GET[parameter])
    except ValueError:
        raise Http404 from None


def links_are_local(request: HttpRequest) -> bool:
    """For parts/local_links.html."""
    return urlsplit(link_to(request, "/")).hostname in LOOPBACK
