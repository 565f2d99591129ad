"""How numbers are written, alike in pages, tables and the terminal."""

from collections.abc import Iterable

from evaluation.intervals import Interval
from evaluation.undefined import Undefined

NOT_AVAILABLE = "N/A"
MINUS = "\N{MINUS SIGN}"


def decimals(value: float | Interval | Undefined | None, places: int = 1, signed: bool = False) -> str:
    """A number or an interval, rounded for reading."""
    if value is None or isinstance(value, Undefined):
        return NOT_AVAILABLE
    if isinstance(value, Interval):
        return f"[{decimals(value.low, places)}, {decimals(value.high, places)}]"
    sign = "+" if signed and round(value, places) else ""
    return f"{value:{sign}z,.{places}f}".replace("-", MINUS)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last
