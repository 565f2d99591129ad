"""The one reader of users' tables, however they were saved."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from evaluation.formats.sheets import lines_from_header
from evaluation.formats.spreadsheet import without_guard
from evaluation.formats.text import bad_file
from evaluation.formats.values import CONTROL_CHARACTER
from evaluation.limits import MOST_ROWS
from evaluation.phrases import listed, shown
from evaluation.problems import BadInput, Problem

if TYPE_CHECKING:
    import pandas as pd


INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060\x1a"


@dataclass
class UserTable:
    columns: list[str]
    # The good rows, each as its line and then its cells in the order of `columns`.
    rows: list[tuple[int, tuple[str, ...]]]
    # What is wrong with the other rows.
    problems: list[Problem]


def read_table(
    path: Path, columns: Sequence[str], optional: Sequence[str] = (), aliases: Mapping[str, str] | None = None
) -> "pd.DataFrame":
    """The named columns of a CSV file or a workbook, as text, and each row's `line`.

    An empty cell is "". An `optional` column that the file lacks is all empty. `aliases` maps other
    headings to columns. Nothing is read as a number or as missing: `NA`, `1` and `01` stay what they are.
    """
    import pandas as pd

    table = read_cells(path, columns, optional, aliases)
    if table.problems:
        raise BadInput(table.problems)
    frame = pd.DataFrame([cells for _, cells in table.rows], columns=table.columns, dtype=str)
    frame["line"] = pd.Series([line for line, _ in table.rows], dtype=int)
    return frame


def read_cells(
    path: Path, columns: Sequence[str], optional: Sequence[str] = (), aliases: Mapping[str, str] | None = None
) -> UserTable:
    """`read_table` in plain lists, for callers that add problems of their own before they refuse a file."""
    header = Header(columns, aliases or {})
    lines = lines_from_header(path, header.matches)
    header_line, headings = next(lines, (None, ()))
    if header_line is None:
        raise bad_file(path, header.why_not_found())
    names = header.names(headings)
    table = UserTable([*columns, *optional], [], [])
    if doubled := [column for column in table.columns if names.count(column) > 1]:
        raise bad_file(path, f"more than one column is {listed(doubled)}; keep one", header_line)
    width = max(place for place, name in enumerate(names, 1) if name)
    # Past the last cell, every row is padded with empty ones.
    places = [names.index(column) if column in names else width for column in table.columns]
    padding = [""] * (width + 1)
    unprintable = set()

    # Most cells repeat, so each distinct text is cleaned, checked and held in memory once.
    @cache
    def clean(cell: str) -> str:
        text = without_guard(unicodedata.normalize("NFC", cell).strip().strip(INVISIBLE).strip())
        if CONTROL_CHARACTER.search(text):
            unprintable.add(text)
        return text

    repeated_header = tuple(clean([*headings, *padding][place]) for place in places)
    for line, cells in lines:
        padded = [*cells, *padding]
        row = tuple([clean(padded[place]) for place in places])
        if len(cells) > width and any(map(clean, cells[width:])):
            message = "has more cells than the header; quote a cell that holds the delimiter"
            table.problems.append(Problem(path, line, message))
        elif unprintable and (found := unprintable.intersection(row)):
            message = f"{shown(min(found))} holds a line break, a NUL byte or another control character"
            table.problems.append(Problem(path, line, message))
        elif any(row) and row != repeated_header:
            table.rows.append((line, row))
        if line - header_line > MOST_ROWS:
            raise bad_file(path, f"the table has more than {MOST_ROWS:,} rows, which is the limit; split it")
    return table


class Header:
    """Knows the header when it sees it, and otherwise which line came closest."""

    def __init__(self, columns: Sequence[str], aliases: Mapping[str, str]) -> None:
        self.columns, self.aliases = columns, aliases
        self.fewest_missing = list(columns)

    def names(self, headings: Sequence[str]) -> list[str]:
        names = ["_".join(re.findall(r"[^\W_]+", heading.casefold())) for heading in headings]
        # An alias gives way to the column's own name.
        return [name if self.aliases.get(name) in names else self.aliases.get(name, name) for name in names]

    def matches(self, headings: Sequence[str]) -> bool:
        names = self.names(headings)
        missing = [column for column in self.columns if column not in names]
        self.fewest_missing = min(self.fewest_missing, missing, key=len)
        return not missing

    def why_not_found(self) -> str:
        needed = f"the table needs a header line with the columns {listed(self.columns)}"
        if len(self.fewest_missing) == len(self.columns):
            return needed
        return f"there is no column {listed(self.fewest_missing)}; {needed}"
