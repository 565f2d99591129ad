"""Tables as CSV files and as an Excel workbook. Users' text is never a formula in either."""

import io
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from typing import Any

from evaluation.exhibits.origin import Origin
from evaluation.exhibits.table import Table, Value
from evaluation.formats.spreadsheet import csv_cell
from evaluation.formats.values import CONTROL_CHARACTER

# openpyxl's write-only sheet borrows its attributes at run time, where no type stub sees them.
Sheet = Any

ROWS_A_BLOCK = 2000
# Excel gains nothing from more, and writing them is slow. The CSV file always has them all.
MOST_SHEET_ROWS = 5000


def csv_blocks(table: Table, origin: Origin) -> Iterator[bytes]:
    """Unrounded. The last column says what made the table, so that the file stays a plain rectangle."""
    data, text = table.as_data(), cache(csv_cell)

    def line(values: Sequence[Value], source: str) -> str:
        cells = [text(v) if isinstance(v, str) else "" if v is None else str(v) for v in values]
        return f"{','.join(cells)},{text(source)}\n"

    # The byte order mark is how Excel knows UTF-8.
    yield line([column.title for column in data.columns], "Source").encode("utf-8-sig")
    # A table of results must not travel without its caveats. A long listing has none.
    rows, source = iter(data.rows), f"{table.note if table.typeset else ''} {origin}".strip()
    while block := list(islice(rows, ROWS_A_BLOCK)):
        yield "".join(line(row, source) for row in block).encode()


def workbook_bytes(tables: Sequence[Table], origin: Origin, methods: str) -> bytes:
    """A first sheet about the report, then one for each table."""
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font

    book = Workbook(write_only=True)
    book.properties.creator = f"pawannot {origin.version}"
    about = book.create_sheet("about")
    about.column_dimensions["A"].width, about.column_dimensions["B"].width = 26, 110
    facts = {"Notice": origin.notice, **origin.facts, "Methods": methods}
    for table in tables:
        fits = len(table.rows) <= MOST_SHEET_ROWS
        facts[table.name] = (
            table.title if fits else f"{table.title}: too long for a sheet; see {table.name}.csv"
        )
        if fits:
            _fill(book.create_sheet(table.name), table.as_data(), origin)
    top = Alignment(wrap_text=True, vertical="top")
    for name, fact in facts.items():
        if fact:
            about.append(
                [_cell(about, name, font=Font(bold=True), alignment=top), _cell(about, fact, alignment=top)]
            )
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def _fill(sheet: Sheet, table: Table, origin: Origin) -> None:
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    for n, column in enumerate(table.columns):
        longest = max(
            [len(column.title), *(len(text) for row in table.rows if isinstance(text := row[n], str))]
        )
        sheet.column_dimensions[get_column_letter(n + 1)].width = min(max(longest, 7), 50) + 3
    sheet.freeze_panes = "A5"
    sheet.append([_cell(sheet, table.title, font=Font(bold=True, size=13))])
    for remark in (table.note, str(origin)):
        sheet.append([_cell(sheet, remark, font=Font(color="59635F", size=9))])
    sheet.append([_cell(sheet, column.title, font=Font(bold=True)) for column in table.columns])
    formats = [f"0.{'0' * column.places}" if column.places else None for column in table.columns]
    for row in table.rows:
        sheet.append([_shown(sheet, value, form) for value, form in zip(row, formats, strict=True)])


def _shown(sheet: Sheet, value: Value, number_format: str | None) -> Any:
    if isinstance(value, str):
        return _cell(sheet, value)
    return _cell(sheet, value, number_format=number_format) if number_format and value is not None else value


def _cell(sheet: Sheet, value: Any, **style: object) -> Any:
    from openpyxl.cell import WriteOnlyCell

    is_text = isinstance(value, str)
    cell = WriteOnlyCell(sheet, CONTROL_CHARACTER.sub(" ", value) if is_text else value)
    if is_text:
        # openpyxl takes text that starts with `=` for a formula, and `#N/A` for an error.
        cell.data_type = "s"
    for name, setting in style.items():
        setattr(cell, name, setting)
    return cell
