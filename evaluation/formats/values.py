"""Single values of users' files: names, repeat indices and spellings."""

import re
import unicodedata
from collections.abc import Iterable

from evaluation.limits import HIGHEST_REPEAT_INDEX, LONGEST_NAME
from evaluation.phrases import shown
from evaluation.problems import Refusal

CONTROL_CHARACTER = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
# `1.000` is left out: in half of Europe it is a thousand.
INDEX = re.compile(r"[rR]?0*([0-9]{1,9})(?:[.,](?:0|00|0{4,}))?")


class BadValue(ValueError):
    """One value is wrong. Whoever reads the file adds its name and the line."""


def parse_name(value: object, what: str) -> str:
    """An id or a label. It is opaque text, also where JSON spells it as a whole number or a boolean."""
    if isinstance(value, int):
        value = str(value).lower()
    if value is not None and not isinstance(value, str):
        raise BadValue(f"{what} must be text, not {shown(value)}")
    # macOS spells an accent as a character of its own.
    name = unicodedata.normalize("NFC", (value or "").strip())
    if not name:
        raise BadValue(f"{what} is missing")
    if len(name) > LONGEST_NAME:
        raise BadValue(f"{what} has {len(name):,} characters; the limit is {LONGEST_NAME}")
    if CONTROL_CHARACTER.search(name):
        raise BadValue(f"{what} {shown(name)} holds a control character")
    return name


def checked_name(name: str, what: str) -> str:
    """`parse_name`, for a name that comes from no file."""
    try:
        return parse_name(name, what)
    except BadValue as error:
        raise Refusal(f"Choose another name: {error}.") from None


def parse_index(value: object) -> int:
    """A repeat index, spelled `7`, `7.0`, `007` or `r007`."""
    if value in (None, ""):
        raise BadValue("repeat_index is missing")
    match = INDEX.fullmatch(str(value).strip())
    if not match or int(match[1]) > HIGHEST_REPEAT_INDEX:
        raise BadValue(f"repeat_index {shown(value)} is not a whole number from 0 to {HIGHEST_REPEAT_INDEX}")
    return int(match[1])


def parse_number(value: object) -> float | None:
    """A JSON number, also in quotes, as converters from spreadsheets write it. None for anything else."""
    if isinstance(value, str) and re.fullmatch(r" *[0-9]{0,9}\.?[0-9]{1,20} *", value):
        return float(value)
    return value if isinstance(value, int | float) and not isinstance(value, bool) else None


def keyword(value: object) -> str:
    """One of a format's own words, such as a track, in whichever case it was typed."""
    return "" if value is None else str(value).strip().lower()


def folded(name: str) -> str:
    """What is left of a name when letter case and the way that accents are encoded do not count."""
    return unicodedata.normalize("NFC", name).casefold()


class Spellings:
    """Known names, found exactly or else in another letter case: Excel turns `true` into `TRUE`."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = dict.fromkeys(names)
        self.alike: dict[str, list[str]] = {}
        for name in self.names:
            self.alike.setdefault(folded(name), []).append(name)

    def find(self, text: str) -> str | None:
        if text in self.names:
            return text
        alike = self.alike.get(folded(text), [])
        return alike[0] if len(alike) == 1 else None
