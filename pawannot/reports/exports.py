"""The files of a report, each by its path. The command writes them all, and the API sends any one."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from evaluation.exhibits.figure import FORMATS, render_drawing
from evaluation.exhibits.latex import latex_document, latex_table
from evaluation.exhibits.spreadsheets import csv_blocks, workbook_bytes
from evaluation.formats.drafts import draft_of
from pawannot.reports.results import Results
from pawannot.reports.review import rulings_table
from pawannot.reports.standalone import report_html

WHOLE_REPORT = {
    "report.html": "The whole report in one file, to read, send or print",
    "report.json": "Every number, unrounded, for scripts",
    "report.xlsx": "A workbook with a sheet for each table",
    "report.tex": "The methods paragraph and the tables, as a LaTeX document",
    "methods.txt": "The methods paragraph",
}
RULINGS = "rulings.csv"
CONTENTS = "contents.txt"
LISTED_PATH = re.compile(r"^((?:tables|figures)/\w+\.\w+|rulings\.csv) ", re.MULTILINE)


def listing(results: Results) -> dict[str, str]:
    """Each file's path and title."""
    files = dict(WHOLE_REPORT)
    for table in results.tables:
        files |= {f"tables/{table.name}.{form}": table.title for form in table.formats}
    for drawing in results.drawings:
        files |= {f"figures/{drawing.name}.{form}": drawing.title for form in FORMATS}
    if (study := results.choice.study) and study.panels.filter(ruling__isnull=False).exists():
        files[RULINGS] = "Admins' rulings, which enter no statistic"
    return files


def file_blocks(results: Results, path: str) -> Iterable[bytes] | None:
    """None where the report has no such file."""
    origin = results.origin
    folder, _, name = path.rpartition("/")
    stem, _, form = name.rpartition(".")
    if path in WHOLE_REPORT:
        return [_whole_report(results, form)]
    if path == RULINGS and results.choice.study:
        return csv_blocks(rulings_table(results.choice.study), origin)
    if folder == "figures" and form in FORMATS:
        drawing = next((drawing for drawing in results.drawings if drawing.name == stem), None)
        return render_drawing(drawing, origin, [form]).values() if drawing else None
    if folder == "tables" and (
        table := next((table for table in results.tables if table.name == stem), None)
    ):
        if form == "csv":
            return csv_blocks(table, origin)
        if form in table.formats:
            return [latex_table(table, origin).encode()]
    return None


def _whole_report(results: Results, form: str) -> bytes:
    origin, methods = results.origin, results.methods
    match form:
        case "html":
            return report_html(results.report, origin, methods, interventions=results.interventions).encode()
        case "json":
            return f"{json.dumps(results.document(), indent=1, allow_nan=False)}\n".encode()
        case "xlsx":
            return workbook_bytes(results.tables, origin, methods)
        case "tex":
            return latex_document(
                [table for table in results.tables if table.typeset], origin, methods
            ).encode()
    return f"{methods}\n\n{origin}\n".encode()


def all_files(results: Results) -> Iterator[tuple[str, Iterable[bytes]]]:
    files = listing(results)
    for path in files:
        if not path.startswith("figures/"):
            yield path, file_blocks(results, path) or []
    for drawing in results.drawings:
        for form, content in render_drawing(drawing, results.origin).items():
            yield f"figures/{drawing.name}.{form}", [content]
    lines = [str(results.origin), "", *(f"{path:<38} {title}" for path, title in files.items())]
    yield CONTENTS, ["".join(f"{line}\n" for line in lines).encode()]


def write_files(results: Results, folder: Path) -> list[str]:
    """Files of an earlier report that this one lacks are removed: they would pass for part of it."""
    contents = folder / CONTENTS
    earlier = LISTED_PATH.findall(contents.read_text("utf-8", "replace")) if contents.is_file() else []
    written = []
    for path, blocks in all_files(results):
        with draft_of(folder / path) as draft, draft.open("wb") as file:
            file.writelines(blocks)
        written.append(path)
    for path in set(earlier) - set(written):
        (folder / path).unlink(missing_ok=True)
    return written
