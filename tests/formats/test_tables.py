import csv
import io
import unicodedata
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluation.formats import sheets, tables, text
from evaluation.formats.spreadsheet import csv_cell
from evaluation.formats.tables import read_table
from tests.support.packages import assert_problems, problems_of, write

COLUMNS = ["item", "annotator_name", "label"]
ROWS = [["1", "José", "NA"], ["01", "tester, 02", "nan"], ["7", "Zoë", "None"], ["7", "tester-04", "true"]]


def saved(rows=(COLUMNS, *ROWS), **dialect):
    buffer = io.StringIO()
    csv.writer(buffer, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return buffer.getvalue()


def workbook(**sheets_rows):
    book = openpyxl.Workbook()
    for title, rows in sheets_rows.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


AS_SAVED = {
    "clean": saved(),
    "semicolons": saved(delimiter=";"),
    "tabs": saved(delimiter="\t"),
    "Excel's sep line": "sep=;\n" + saved(delimiter=";"),
    "Windows line ends": saved(lineterminator="\r\n"),
    "old Mac line ends": saved(lineterminator="\r"),
    "all quoted": saved(quoting=csv.QUOTE_ALL),
    "spaces round quotes": saved(quoting=csv.QUOTE_ALL).replace('","', '" , "').replace("\n", " \n"),
    "byte-order mark": saved().encode("utf-8-sig"),
    "accents as macOS has them": unicodedata.normalize("NFD", saved()),
    "Unicode text": saved(delimiter="\t").encode("utf-16"),
    "Windows-1252": saved().encode("cp1252"),
    "headings as typed": saved([["ITEM", " Annotator Name ", "Label"], *ROWS]),
    "stray spaces": saved([COLUMNS, *([f" {cell}\xa0" for cell in row] for row in ROWS)]),
    "blank rows": saved([[], COLUMNS, ["", "", ""], *ROWS, [], [" "]]),
    "a title": 'Labels; "round 2\n\n' + saved(),
    "other columns": saved([["", *COLUMNS[::-1], "note"], *(["", *row[::-1], "two\nlines"] for row in ROWS)]),
    "trailing commas": saved().replace("\n", ",,\n"),
    "two files joined": saved([COLUMNS, *ROWS[:2]]) + "\ufeff" + saved([COLUMNS, *ROWS[2:]]),
    "workbook": workbook(
        Notes=[["Read me"]], Data=[["A title"], [], COLUMNS, *ROWS[:3], [7.0, "tester-04", True]]
    ),
}


@pytest.mark.parametrize("form", AS_SAVED)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, form):
    table = read_table(write(tmp_path / "table.csv", AS_SAVED[form]), COLUMNS)
    assert table[COLUMNS].to_numpy().tolist() == ROWS


@pytest.mark.parametrize("content", ["name\nann\n", "Name;\nann;\n", "name\t\nann\t\n"])
def test_a_table_of_one_column_keeps_no_delimiter_in_its_cells(tmp_path, content):
    assert read_table(write(tmp_path / "names.csv", content), ["name"])["name"].tolist() == ["ann"]


def test_lines_are_those_that_an_editor_shows(tmp_path):
    path = write(tmp_path / "table.csv", 'Title\n\nitem,note\n1,"two\nlines"\n\n2,\n')
    table = read_table(path, ["item"], optional=["absent"])
    assert table.to_dict("list") == {"item": ["1", "2"], "absent": ["", ""], "line": [4, 7]}


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("", [(None, "needs a header line")]),
        ("item,label\n1,a\n", [(None, "no column annotator_name")]),
        ("item,annotator_name,label,Label\n", [(1, "more than one column is label")]),
        (saved([COLUMNS]) + "1,Smith, J,a\n2,b,c\0\n", [(2, "more cells"), (3, "NUL byte")]),
        ('item,annotator_name,label,note\n1,a,b,"oops\n2,a,b,\n', [(2, 'stray "')]),
        (saved([COLUMNS]) + "1,a," + "x" * 200_000, [(2, "field limit")]),
        (workbook(A=[COLUMNS], B=[COLUMNS]), [(None, "more than one sheet")]),
        (workbook(A=[COLUMNS])[:500], [(None, "damaged")]),
        (b"\xd0\xcf\x11\xe0 old", [(None, "save it as .xlsx")]),
        (b"item\x81\x8d\xff", [(None, "save it as UTF-8")]),
    ],
    ids=range(10),
)
def test_an_ambiguous_or_broken_table_is_refused_with_the_cause(tmp_path, content, expected):
    assert_problems(problems_of(read_table, write(tmp_path / "table.csv", content), COLUMNS), expected)


def test_a_zip_file_that_is_no_workbook_is_named_as_such(tmp_path):
    with zipfile.ZipFile(tmp_path / "table.ods", "w") as archive:
        archive.writestr("content.xml", "")
    assert_problems(problems_of(read_table, tmp_path / "table.ods", COLUMNS), [(None, "save it as .xlsx")])


@pytest.mark.parametrize(
    ("module", "limit", "form"),
    [
        (tables, "MOST_ROWS", "clean"),
        (sheets, "MOST_TEXT_BYTES", "clean"),
        (sheets, "MOST_WORKBOOK_BYTES", "workbook"),
    ],
)
def test_a_table_past_a_limit_is_refused(tmp_path, monkeypatch, module, limit, form):
    monkeypatch.setattr(module, limit, 3)
    assert_problems(
        problems_of(read_table, write(tmp_path / "table", AS_SAVED[form]), COLUMNS), [(None, "limit")]
    )


@given(
    st.lists(
        st.text("=+-@'\",; |aé", min_size=1).filter(lambda cell: cell == cell.strip()), min_size=2, max_size=2
    )
)
def test_whatever_we_write_reads_back_and_is_no_formula(tmp_path_factory, cells):
    line = ",".join(map(csv_cell, cells))
    assert not any(cell.startswith(tuple("=+-@")) for cell in next(csv.reader([line])))
    path = write(tmp_path_factory.getbasetemp() / "written.csv", f"first,second\n{line}\n")
    assert read_table(path, ["first", "second"]).iloc[0, :2].tolist() == cells


@given(st.text("ab ,\n\0\x1béÃ¶€张😀Ж"), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_unicode_is_never_taken_for_another_encoding(tmp_path_factory, content, encoding):
    path = write(tmp_path_factory.getbasetemp() / "text.txt", f"a{content}".encode(encoding))
    assert text.read_text(path) == f"a{content}"
