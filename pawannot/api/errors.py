"""The product's refusals, as API replies."""

import logging
from typing import Any

from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist, RequestDataTooBig
from django.db import OperationalError
from rest_framework import status
from rest_framework.exceptions import NotFound, ParseError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from evaluation.problems import Conflict, Refusal

logger = logging.getLogger(__name__)


def explain(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Refusal):
        code = status.HTTP_409_CONFLICT if isinstance(error, Conflict) else status.HTTP_400_BAD_REQUEST
        return Response({"detail": str(error)}, code)
    if isinstance(error, ObjectDoesNotExist):
        error = NotFound()
    if isinstance(error, RecursionError):
        error = ParseError("The JSON is nested too deeply.")
    if isinstance(error, RequestDataTooBig):
        detail = f"A request's body is at most {settings.DATA_UPLOAD_MAX_MEMORY_SIZE:,} bytes."
        return Response({"detail": detail}, status.HTTP_413_REQUEST_ENTITY_TOO_LARGE)
    if isinstance(error, OperationalError | OSError):
        logger.error("The database or the storage failed: %s", error)
        detail = "Not saved: the server could not use its database or storage. Try again shortly."
        return Response({"detail": detail}, status.HTTP_503_SERVICE_UNAVAILABLE)
    return exception_handler(error, context)
