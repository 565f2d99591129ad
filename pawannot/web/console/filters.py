"""Template filters for the console."""

from django.template import Library

register = Library()


@register.filter
def duration(amount: float, unit_seconds: int = 1) -> str:
    """A rough length of time, in the one unit that suits it."""
    seconds = amount * unit_seconds
    if seconds < 90:
        return f"{seconds:.0f} s"
    if seconds < 90 * 60:
        return f"{seconds / 60:.0f} min"
    return f"{seconds / 3600:,.{1 if seconds < 10 * 3600 else 0}f} h"


@register.filter
def in_words(name: str) -> str:
    return name.replace("_", " ").capitalize()


@register.filter
def percent_of(part: int, whole: int) -> int:
    """Rounded down, so that 100 means all."""
    return 100 * part // whole if whole else 0
