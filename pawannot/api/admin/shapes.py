"""What the admins' endpoints share. Serializers read types only: the operations hold the rules."""

from dataclasses import asdict, is_dataclass
from typing import Any, get_args, get_origin, get_type_hints

from django.conf import settings
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from drf_spectacular.plumbing import build_array_type, build_object_type, resolve_type_hint
from rest_framework import pagination, serializers
from rest_framework.response import Response

Shape = serializers.Serializer[Any]


class Pages(pagination.PageNumberPagination):
    page_size = 100


def by_id(rows: QuerySet[Model], **options: Any) -> serializers.PrimaryKeyRelatedField[Any]:
    return serializers.PrimaryKeyRelatedField(queryset=rows, pk_field=serializers.IntegerField(), **options)


def names(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **options)


def schema_of(hint: Any) -> dict[str, Any]:
    """The OpenAPI schema of a dataclass, or of a list of them."""
    if is_dataclass(hint):
        fields = {name: schema_of(field) for name, field in get_type_hints(hint).items()}
        return build_object_type(fields, required=list(fields))
    if get_origin(hint) is list:
        return build_array_type(schema_of(get_args(hint)[0]))
    return dict(resolve_type_hint(hint))  # type: ignore[no-untyped-call]


def reply(value: Any, status: int = 200) -> Response:
    """A dataclass, or a list of them."""
    return Response([asdict(item) for item in value] if isinstance(value, list) else asdict(value), status)


def link_to(request: HttpRequest, path: str) -> str:
    """A link to pass on: under the public address, or else the one that the admin came by."""
    return f"{settings.PUBLIC_URL}{path}" if settings.PUBLIC_URL else request.build_absolute_uri(path)
