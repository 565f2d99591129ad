"""How numbers are written, alike in pages, tables and the terminal."""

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
    # Halves round away from zero, as they do in the workbook.
    value *= 1 + 1e-12
    sign = "+" if signed and round(value, places) else ""
    return f"{value:{sign}z,.{places}f}".replace("-", MINUS)
