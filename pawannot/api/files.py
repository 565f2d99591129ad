"""Sending a stored file to someone who may see it."""

import mimetypes
from collections.abc import Iterable
from typing import Any

from django.core.files.storage import default_storage
from django.http import (
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    HttpResponseRedirect,
    StreamingHttpResponse,
)
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request
from werkzeug.exceptions import RequestedRangeNotSatisfiable
from werkzeug.utils import send_file

from pawannot.catalog import media

# File names, dates and entity tags are left out: they could tell one run's videos from another's.
PASSED_HEADERS = ("Content-Type", "Content-Length", "Content-Range")


class AnyAccept(DefaultContentNegotiation):
    """For views that send a file: a browser asks for `video/*`, which no JSON renderer offers."""

    def select_renderer(
        self, request: Request, renderers: Iterable[Any], format_suffix: str | None = None
    ) -> Any:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


def stored_file_response(request: HttpRequest, name: str) -> HttpResponseBase:
    """The file with range support, which seeking needs, or a redirect to a short-lived signed URL."""
    if not media.is_local():
        return HttpResponseRedirect(default_storage.url(name))
    environ = {"REQUEST_METHOD": "GET"}
    if "Range" in request.headers:
        environ["HTTP_RANGE"] = request.headers["Range"]
    try:
        sent = send_file(default_storage.path(name), environ, mimetypes.guess_type(name)[0], etag=False)
    except RequestedRangeNotSatisfiable as error:
        return HttpResponse(status=416, headers={"Content-Range": f"bytes */{error.length}"})
    headers = {header: sent.headers[header] for header in PASSED_HEADERS if header in sent.headers}
    headers |= {"Accept-Ranges": "bytes", "Cache-Control": "private, max-age=600"}
    return StreamingHttpResponse(sent.response, status=sent.status_code, headers=headers)
