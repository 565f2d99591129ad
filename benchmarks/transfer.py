"""Importing, exporting and reporting on a whole study, beside Label Studio. Both run on SQLite.

Each import starts from no videos, and so adds them as well as their votes. pawannot's times are those of
whole commands, Python's start included; Label Studio's are those of requests to a running server.
"""

import csv
import io
import json
import math
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from typing import Any

from benchmarks.comparison import Comparison
from benchmarks.synthetic import PAPER_VIDEOS, synthetic_study
from benchmarks.tools.label_studio import LabelStudio, annotation, task
from benchmarks.tools.pawannot import Finished, Pawannot
from benchmarks.tools.server import peak_megabytes
from evaluation.answers import NO_OUTCOME


def read_votes(text: str) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(text)))


def check_count(what: str, found: int, votes: int) -> None:
    if found != votes:
        raise RuntimeError(f"{what} has {found:,} votes, not {votes:,}.")


def ours(workspace: Path, study: Path) -> tuple[Finished, Finished, Finished]:
    with tempfile.TemporaryDirectory(dir=workspace) as folder:
        pawannot = Pawannot(workspace, Path(folder))
        pawannot.run("import", "benchmark", study / "benchmark")
        imported = pawannot.run("import", "votes", study / "votes.csv", "--study", "study")
        exported = pawannot.run("export", "votes")
        counts = (len(read_votes(path.read_text())) for path in (exported.output, study / "votes.csv"))
        check_count("pawannot's export", *counts)
        pawannot.run("import", "rows", *sorted(study.glob("rows/*.jsonl")))
        return imported, exported, pawannot.run("report", "--output", "report")


def as_tasks(study: Path, votes: list[dict[str, str]], user_ids: dict[str, int]) -> list[dict[str, Any]]:
    scenes = map(json.loads, (study / "benchmark" / "scenes.jsonl").read_text().splitlines())
    answers = {scene["scene_id"]: [*scene["outcome_labels"], *NO_OUTCOME] for scene in scenes}
    panels = defaultdict(list)
    for vote in votes:
        cast = annotation(vote["answer"]) | {"completed_by": user_ids[vote["annotator"]]}
        panels[vote["model"], vote["scene_id"], vote["repeat_index"]].append(cast)
    return [task("/".join(slot), answers[slot[1]]) | {"annotations": cast} for slot, cast in panels.items()]


def theirs(workspace: Path, study: Path, votes: list[dict[str, str]]) -> tuple[float, float, float]:
    """The import's seconds, and the export's seconds and megabytes."""
    with tempfile.TemporaryDirectory(dir=workspace) as folder, LabelStudio(workspace, Path(folder)) as server:
        server.start()
        server.create_project()
        user_ids = {name: server.add_user(name) for name in {vote["annotator"] for vote in votes}}
        tasks = as_tasks(study, votes, user_ids)
        began = time.perf_counter()
        check_count("Label Studio's import", server.import_tasks(tasks), len(votes))
        importing = time.perf_counter() - began

        # A new process, so that the peak is the export's own.
        server.restart()
        began = time.perf_counter()
        exported = server.export_csv()
        exporting = time.perf_counter() - began
        check_count("Label Studio's export", len(read_votes(exported.decode())), len(votes))
        assert server.process
        return importing, exporting, peak_megabytes(server.process.pid)


def measure(workspace: Path, scale: float = 1) -> list[Comparison]:
    videos = math.ceil(PAPER_VIDEOS * scale)
    study = synthetic_study(workspace, videos)
    votes = read_votes((study / "votes.csv").read_text())
    print(f"pawannot: importing, exporting and reporting on {len(votes):,} votes", file=sys.stderr)
    imported, exported, reported = ours(workspace, study)
    _, fewer, _ = ours(workspace, synthetic_study(workspace, math.ceil(videos / 11)))
    print(f"Label Studio: importing and exporting {len(votes):,} votes", file=sys.stderr)
    importing, exporting, megabytes = theirs(workspace, study, votes)
    peer = LabelStudio.name
    return [
        Comparison(f"Import {len(votes):,} votes", "s", imported.seconds, peer, importing, 10),
        Comparison("Export them as CSV", "s", exported.seconds, peer, exporting, 30),
        Comparison("The export's peak memory", "MB", exported.megabytes, peer, megabytes, 1),
        # Flat, with room for SQLite's page cache to fill.
        Comparison(
            "The same, to stay flat", "MB", exported.megabytes, "ours, at 1/11", fewer.megabytes, 2 / 3
        ),
        Comparison("The whole report", "s", reported.seconds, f"{peer}'s export", exporting, 10),
    ]
