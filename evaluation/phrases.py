"""Parts of messages: a user's value, a list of names, a count."""

from collections.abc import Iterable


def shown(value: object) -> str:
    """A user's value for a message: quoted, with control characters spelled out, and never long."""
    text = repr(value)
    return text if len(text) <= 80 else f"{text[:70]}..."


def listed(names: Iterable[str], most: int = 12) -> str:
    names = list(names)
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
