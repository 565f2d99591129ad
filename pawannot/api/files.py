"""Sending a stored file to someone who may see it."""

import mimetypes

from django.core.files.storage import default_storage
from django.http import (
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    HttpResponseRedirect,
    StreamingHttpResponse,
)
from werkzeug.exceptions import RequestedRangeNotSatisfiable
from werkzeug.utils import send_file

from pawannot.catalog import media

# File names, dates and entity tags are left out: they could tell one run's videos from another's.
PASSED_HEADERS = ("Content-Type", "Content-Length", "Content-Range")


def stored_file_response(request: HttpRequest, name: str) -> HttpResponseBase:
    """The file with range support, which seeking needs, or a redirect to a short-lived signed URL."""
    if not media.is_local():
        return HttpResponseRedirect(default_storage.url(name))
    environ = {"REQUEST_METHOD": "GET", "HTTP_RANGE": request.headers.get("Range")}
    try:
        sent = send_file(default_storage.path(name), environ, mimetypes.guess_type(name)[0], etag=False)
    except RequestedRangeNotSatisfiable as error:
        return HttpResponse(status=416, headers={"Content-Range": f"bytes */{error.length}"})
    headers = {header: sent.headers[header] for header in PASSED_HEADERS if header in sent.headers}
    headers |= {"Accept-Ranges": "bytes", "Cache-Control": "private, max-age=600"}
    return StreamingHttpResponse(sent.response, status=sent.status_code, headers=headers)
