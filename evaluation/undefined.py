"""What stands in the place of a number that the data cannot give."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass
from typing import Any


@dataclass(frozen=True)
class Undefined:
    """Never NaN, and never a silent None: the reason travels with the gap."""

    reason: str

    def __str__(self) -> str:
        return f"undefined ({self.reason})"


Number = float | Undefined


def with_reasons(values: Mapping[str, Any]) -> dict[str, Any]:
    """Plain JSON values. What is undefined becomes null, with its reason under `undefined`, by path."""
    reasons: dict[str, str] = {}

    def plain(value: Any, path: tuple[object, ...]) -> Any:
        if isinstance(value, Undefined):
            reasons[".".join(map(str, path))] = value.reason
            return None
        if is_dataclass(value):
            value = {field.name: getattr(value, field.name) for field in fields(value)}
        if isinstance(value, Mapping):
            return {str(key): plain(item, (*path, key)) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [plain(item, (*path, position)) for position, item in enumerate(value)]
        return value

    return {**plain(values, ()), "undefined": reasons}
