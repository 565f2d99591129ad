"""The output folder, in the released evaluator's formats."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from evaluation.formats.drafts import draft_of
from evaluation.formats.jsonl import json_line
from evaluation.formats.rows import Row
from evaluation.paweval.folder.checkpoint import Checkpoint
from evaluation.paweval.folder.run_record import check_same_run

FILES = {
    "run": "run.json",
    "checkpoint": "checkpoint.jsonl",
    "rows": "rows.jsonl",
    "metrics": "metrics.json",
    "report": "report.html",
}


@contextmanager
def open_output(folder: Path, record: dict[str, Any], dry_run: bool = False) -> Iterator[Checkpoint]:
    """Take the folder for this run, or refuse. Settings may change until a verdict depends on them."""
    checkpoint = Checkpoint(folder / FILES["checkpoint"])
    if (folder / FILES["rows"]).exists() and not checkpoint.path.exists():
        check_same_run(folder / FILES["run"], record)
    if dry_run and not checkpoint.path.exists():
        yield checkpoint
        return
    folder.mkdir(parents=True, exist_ok=True)
    with checkpoint:
        if checkpoint.has_verdicts():
            check_same_run(folder / FILES["run"], record)
        if not dry_run:
            write_json(folder / FILES["run"], record)
        yield checkpoint


def write_json(path: Path, document: dict[str, Any]) -> None:
    with draft_of(path) as draft:
        draft.write_text(json.dumps(document, indent=2, sort_keys=True) + "\n", encoding="utf-8")


def written_rows(path: Path, rows: Iterable[Row]) -> Iterator[Row]:
    """Pass the rows on as they are written, so that their replies are never all in memory."""
    with draft_of(path) as draft, draft.open("w", encoding="utf-8") as file:
        for row in rows:
            file.write(json_line(row.to_json()))
            yield row
