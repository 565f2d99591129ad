"""Reading a request's JSON body, and describing a reply's."""

from dataclasses import is_dataclass
from typing import Any, get_args, get_origin, get_type_hints

from drf_spectacular.plumbing import build_array_type, build_object_type, resolve_type_hint
from rest_framework import serializers
from rest_framework.request import Request


def parsed(shape: type[serializers.Serializer[Any]], request: Request) -> dict[str, Any]:
    serializer = shape(data=request.data)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def schema_of(hint: Any) -> dict[str, Any]:
    """The OpenAPI schema of a dataclass or a TypedDict, or of a list of them."""
    if is_dataclass(hint):
        fields = {name: schema_of(field) for name, field in get_type_hints(hint).items()}
        return build_object_type(fields, required=list(fields))
    if get_origin(hint) is list:
        return build_array_type(schema_of(get_args(hint)[0]))
    return dict(resolve_type_hint(hint))  # type: ignore[no-untyped-call]
