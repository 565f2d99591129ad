"""The product's refusals, as API replies."""

import logging
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.db import OperationalError
from rest_framework import status
from rest_framework.exceptions import NotFound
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
    if isinstance(error, OperationalError):
        logger.error("The database failed: %s", error)
        detail = "Not saved: the server could not use its database. Try again shortly."
        return Response({"detail": detail}, status.HTTP_503_SERVICE_UNAVAILABLE)
    return exception_handler(error, context)
