"""The content security policy: nothing inline, and nothing from elsewhere but the media bucket."""

from collections.abc import Callable
from urllib.parse import urlsplit

from django.core.files.storage import default_storage
from django.http import HttpRequest, HttpResponse

from pawannot.catalog import media

Handler = Callable[[HttpRequest], HttpResponse]


def content_security_policy(get_response: Handler) -> Handler:
    bucket = (
        "" if media.is_local() else " {0.scheme}://{0.netloc}".format(urlsplit(default_storage.url("any")))
    )
    policy = (
        f"default-src 'self'; img-src 'self' data:{bucket}; media-src 'self' blob:{bucket}; "
        "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    )

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", policy)
        return response

    return middleware
