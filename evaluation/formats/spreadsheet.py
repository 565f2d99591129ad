"""Cells that a spreadsheet shows as text and never runs."""

import re

# Apostrophes in front count too, so that removing one always gives back the very text that was written.
FORMULA = re.compile(r"'*[=+\-@\t\r]")


def spreadsheet_safe(text: str) -> str:
    return f"'{text}" if FORMULA.match(text) else text


def without_guard(cell: str) -> str:
    """The inverse of `spreadsheet_safe`."""
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def csv_cell(text: str) -> str:
    text = spreadsheet_safe(text)
    # Semicolons too: where they are the list separator, Excel would start a new cell there.
    return '"' + text.replace('"', '""') + '"' if re.search('[",;\t\r\n]', text) else text
