"""The cells of a CSV file or a workbook, from the header line down."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

from evaluation.formats.text import bad_file, check_size, read_text
from evaluation.limits import MOST_LINES_ABOVE_HEADER, MOST_TEXT_BYTES, MOST_WORKBOOK_BYTES, in_words
from evaluation.phrases import listed

if TYPE_CHECKING:
    from _csv import Reader

Line = tuple[int, Sequence[str]]
# Says whether a line is the header. It is shown every candidate.
HeaderTest = Callable[[Sequence[str]], bool]

DELIMITERS = ",;\t|"
SPACE_AFTER_QUOTES = re.compile(f'("[^"]*")(?: +(?=[{DELIMITERS}]|$))?', re.MULTILINE)
ZIP_SIGNATURE, OLD_OFFICE_SIGNATURE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def lines_from_header(path: Path, is_header: HeaderTest) -> Iterator[Line]:
    """Numbered lines of cells, the header first. None at all if no line is a header."""
    check_size(path, MOST_TEXT_BYTES)
    with path.open("rb") as file:
        signature = file.read(4)
    if signature == OLD_OFFICE_SIGNATURE:
        raise bad_file(path, "this is an .xls workbook, or one with a password; save it as .xlsx or CSV")
    return (workbook_lines if signature == ZIP_SIGNATURE else csv_lines)(path, is_header)


def csv_lines(path: Path, is_header: HeaderTest) -> Iterator[Line]:
    text = read_text(path)
    if '" ' in text:
        text = SPACE_AFTER_QUOTES.sub(r"\1", text)
    # A StringIO would hold four bytes a character.
    lines = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8")
    start = 1
    try:
        for start, line in enumerate(islice(lines, MOST_LINES_ABOVE_HEADER + 1), 1):
            splits = {delimiter: next(reader([line], delimiter)) for delimiter in DELIMITERS}
            if fitting := [delimiter for delimiter, cells in splits.items() if is_header(cells)]:
                # Strict, or one stray quote would swallow the lines below it.
                rows = reader(chain([line], lines), max(fitting, key=lambda d: len(splits[d])), strict=True)
                header_line = start
                for cells in rows:
                    yield start, cells
                    start = header_line + rows.line_num
                return
    except csv.Error as error:
        message = f'cannot be read as CSV ({error}); look for a stray ", and write one inside a cell as ""'
        raise bad_file(path, message, start) from None


def reader(lines: Iterable[str], delimiter: str, strict: bool = False) -> "Reader":
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def workbook_lines(path: Path, is_header: HeaderTest) -> Iterator[Line]:
    try:
        with zipfile.ZipFile(path) as archive:
            size = sum(member.file_size for member in archive.infolist())
    except zipfile.BadZipFile:
        raise bad_file(path, "the workbook is damaged or cut short; save it again") from None
    if size > MOST_WORKBOOK_BYTES:
        limit = in_words(MOST_WORKBOOK_BYTES)
        raise bad_file(
            path, f"the workbook unpacks to {in_words(size)}; the limit is {limit}. Save it as CSV"
        )
    try:
        tables = read_sheets(path, is_header)
    # openpyxl has no error of its own: a foreign or damaged file raises whatever its parts happen to.
    except Exception as error:
        raise bad_file(path, f"cannot be read as a workbook ({error}); save it as .xlsx or CSV") from None
    if len(tables) > 1:
        raise bad_file(path, f"more than one sheet has such a table ({listed(tables)}); keep one to a file")
    return chain.from_iterable(tables.values())


def read_sheets(path: Path, is_header: HeaderTest) -> dict[str, list[Line]]:
    from openpyxl import load_workbook

    tables: dict[str, list[Line]] = {}
    with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        for sheet in load_workbook(file, read_only=True, data_only=True).worksheets:
            # The size that a sheet declares is often wrong, and would cut rows off.
            sheet.reset_dimensions()
            rows = ([cell_text(value) for value in row] for row in sheet.iter_rows(values_only=True))
            lines = enumerate(rows, 1)
            for number, cells in islice(lines, MOST_LINES_ABOVE_HEADER + 1):
                if is_header(cells):
                    tables[sheet.title] = [(number, cells), *lines]
                    break
    return tables


def cell_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)
