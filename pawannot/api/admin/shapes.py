"""What the admins' endpoints share. Serializers read types only: the operations hold the rules."""

from dataclasses import asdict
from typing import Any

from django.conf import settings
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from rest_framework import pagination, serializers
from rest_framework.response import Response

Shape = serializers.Serializer[Any]


class Pages(pagination.PageNumberPagination):
    page_size = 100


def by_id(rows: QuerySet[Model], **options: Any) -> serializers.PrimaryKeyRelatedField[Any]:
    return serializers.PrimaryKeyRelatedField(queryset=rows, pk_field=serializers.IntegerField(), **options)


def names(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **options)


def reply(value: Any, status: int = 200) -> Response:
    """A dataclass, or a list of them."""
    return Response([asdict(item) for item in value] if isinstance(value, list) else asdict(value), status)


def link_to(request: HttpRequest, path: str) -> str:
    """A link to pass on: under the public address, or else the one that the admin came by."""
    return f"{settings.PUBLIC_URL}{path}" if settings.PUBLIC_URL else request.build_absolute_uri(path)
