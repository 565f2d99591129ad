"""One log line a request, at the INFO level."""

import logging
import time

from django.http import HttpRequest, HttpResponse

from pawannot.web.policy import Handler

logger = logging.getLogger("pawannot.requests")


def log_requests(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        started = time.perf_counter()
        response = get_response(request)
        if logger.isEnabledFor(logging.INFO):
            # The route and not the path, since invitation and batch links hold secrets.
            route = request.resolver_match.route if request.resolver_match else "(unknown)"
            milliseconds = 1000 * (time.perf_counter() - started)
            logger.info("%s /%s %d %.0f ms", request.method, route, response.status_code, milliseconds)
        return response

    return middleware
