"""pawannot itself, through its command and its API."""

import json
import shutil
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.synthetic import synthetic_study
from benchmarks.tools.client import Client
from benchmarks.tools.server import Server, Voter, peak_megabytes

MANAGE = Path(__file__).resolve().parents[2] / "manage.py"


@dataclass(frozen=True)
class Finished:
    seconds: float
    megabytes: float
    output: Path


class Pawannot(Server):
    name = "pawannot"
    health_path = "/healthz"

    def __init__(self, workspace: Path, folder: Path, database_url: str = "") -> None:
        super().__init__(folder)
        self.workspace = workspace
        self.env |= {"PAWANNOT_HOME": str(self.folder / "home"), "PAWANNOT_DATABASE_URL": database_url}

    def command(self) -> Sequence[str | Path]:
        return [sys.executable, MANAGE, "serve", "--port", str(self.port)]

    def run(self, *arguments: object) -> Finished:
        """One whole command, Python's start included. Its output is kept until the next one."""
        command = [sys.executable, str(MANAGE), *map(str, arguments)]
        output, errors = self.folder / "stdout", self.folder / "stderr"
        megabytes = 0.0
        began = time.perf_counter()
        with output.open("wb") as stdout, errors.open("wb") as stderr:
            process = subprocess.Popen(command, cwd=self.folder, env=self.env, stdout=stdout, stderr=stderr)
        while process.poll() is None:
            megabytes = max(megabytes, peak_megabytes(process.pid))
            time.sleep(0.005)
        if process.returncode:
            raise RuntimeError(f"`{' '.join(command[2:])[:200]}` failed:\n{errors.read_text()[-3000:]}")
        return Finished(time.perf_counter() - began, megabytes, output)

    def seed(self, function: str, *arguments: object) -> Any:
        """Call a function of benchmarks.seeding on this installation."""
        code = f"import json, benchmarks.seeding as s; print(json.dumps(s.{function}(*{arguments!r})))"
        return json.loads(self.run("shell", "--no-imports", "--command", code).output.read_bytes())

    def add_annotators(self, count: int) -> dict[str, dict[str, Any]]:
        """By name, each one's `token` and `cookies`."""
        names = [f"tester-{number:02d}" for number in range(count)]
        return dict(zip(names, self.seed("add_people", "annotator", names), strict=True))

    def open_batch(self, annotators: int, videos: int) -> list[dict[str, Any]]:
        people = self.add_annotators(annotators)
        self.run("study", "create", "study")
        self.run("batch", "create", "--annotators", ",".join(people), "--size", videos)
        self.start()
        return list(people.values())

    def open_clips(self, clips: Sequence[Path]) -> dict[str, str]:
        """Start on real clips, and give an annotator's cookies. The page is /label/."""
        package = synthetic_study(self.workspace, 1) / "benchmark"
        coin = json.loads((package / "scenes.jsonl").read_text().splitlines()[0])["scene_id"]
        (self.folder / "videos" / coin).mkdir(parents=True)
        for index, clip in enumerate(clips):
            shutil.copy(clip, self.folder / "videos" / coin / f"r{index:03d}{clip.suffix}")
        self.run("import", "benchmark", package)
        self.run("import", "videos", "videos", "--model", "clips", "--scenes", coin)
        return dict(self.open_batch(1, len(clips))[0]["cookies"])

    def open_study(self, videos: int, annotators: int) -> list[Voter]:
        study = synthetic_study(self.workspace, videos)
        self.run("import", "benchmark", study / "benchmark")
        self.run("import", "rows", *sorted(study.glob("rows/*.jsonl")))
        self.seed("give_rollouts_videos")
        return [
            self.voter(Client(self.port, person["token"])) for person in self.open_batch(annotators, videos)
        ]

    def voter(self, client: Client) -> Voter:
        def vote() -> bool:
            tasks = client.json("POST", "/api/v1/tasks/next/", {"count": 1})["tasks"]
            for task in tasks:
                client.send("PUT", f"/api/v1/tasks/{task['id']}/vote/", {"answer": task["answers"][0]})
            return bool(tasks)

        return vote

    def votes_by_video(self) -> Counter[str]:
        """Every vote stored, whether it counts or not."""
        with closing(sqlite3.connect(self.folder / "home" / "pawannot.sqlite3", timeout=60)) as database:
            return Counter(
                str(panel) for (panel,) in database.execute("SELECT panel_id FROM annotation_vote")
            )
