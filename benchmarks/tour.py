"""One installation taken through its commands, pages and endpoints, with each of them timed once."""

import csv
import statistics
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from benchmarks.tools.client import Client, Failed
from benchmarks.tools.pawannot import Pawannot
from benchmarks.tour_requests import requests
from pawannot.demo.endpoint import running_endpoint
from pawannot.demo.simulator import write_package

ANNOTATORS = 9
VOTES_TIMED = 200
OTHER_COMMANDS = {
    "evaluate": "uses no home",
    "plan pe, sample-futures": "need a VLM that writes",
    "plan mixture": "needs a different file for each video",
}


@dataclass
class Tour:
    pawannot: Pawannot
    study: Path
    seconds: dict[str, float] = field(default_factory=dict)
    # By the state of the study: the median seconds of a claim, and of a vote.
    labelling: dict[str, tuple[float, float]] = field(default_factory=dict)
    not_timed: dict[str, str] = field(default_factory=dict)

    def record(self, name: str, seconds: float) -> None:
        self.seconds[name] = seconds
        if seconds > 1:
            print(f"{seconds:7.1f} s  {name}", file=sys.stderr)

    def command(self, name: str, *arguments: object) -> None:
        self.record(f"pawannot {name}", self.pawannot.run(*name.split(), *arguments).seconds)

    def request(self, client: Client, method: str, route: str, path: str, body: Any = None) -> None:
        began = time.perf_counter()
        try:
            client.send(method, path, body)
            self.record(f"{method} {route}", time.perf_counter() - began)
        except Failed as failure:
            self.not_timed[f"{method} {route}"] = f"answered {failure.status}"

    def study_commands(self) -> None:
        self.command("--help")
        self.record("The first use of a home", self.pawannot.run("user", "list").seconds)
        self.command("user add", "first-admin", "--role", "admin")
        self.command("user token", "first-admin")
        self.command("import benchmark", self.study / "benchmark")
        self.command("import rows", *sorted(self.study.glob("rows/*.jsonl")))
        self.command("import votes", self.study / "votes.csv", "--study", "finished")
        self.command("export votes")
        self.command("export rows")
        self.command("report", "--output", "report")
        self.command("agreement", self.label_table(), "--json")
        self.command("user list")
        self.command("plan base", "--output", "plan.jsonl")
        self.command("plan oracle", "--output", "plan.jsonl")
        self.command("backup", "backup")

    def label_table(self) -> Path:
        path = self.pawannot.folder / "labels.csv"
        with (self.study / "votes.csv").open() as votes, path.open("w") as table:
            _, *rows = csv.reader(votes)
            table.write("item,annotator,label\n")
            table.writelines(f"{'/'.join(slot)},{annotator},{answer}\n" for *slot, annotator, answer in rows)
        return path

    def label(self, nearly_finished: bool) -> None:
        self.pawannot.seed("give_rollouts_videos")
        people = self.pawannot.add_annotators(ANNOTATORS)
        self.command("study create", "live")
        self.command("batch create", "--study", "live", "--annotators", ",".join(people))
        self.record("pawannot serve", self.pawannot.start())
        *_, first, second = (Client(self.pawannot.port, person["token"]) for person in people.values())
        self.labelling["fresh"] = self.claim_and_vote(first)
        if nearly_finished:
            self.pawannot.seed("nearly_finish", VOTES_TIMED)
            self.labelling["nearly finished"] = self.claim_and_vote(second)
        task = second.json("POST", "/api/v1/tasks/next/", {"count": 1})["tasks"][0]
        second.cookies = list(people.values())[-1]["cookies"]
        for path in ("/label/", "/api/v1/tasks/progress/"):
            self.request(second, "GET", path, path)
        for method, part in [("GET", "video"), ("GET", "image"), ("POST", "report")]:
            body = {"problem": "To time it"} if method == "POST" else None
            route = f"/api/v1/tasks/<uuid:task_id>/{part}/"
            self.request(second, method, route, f"/api/v1/tasks/{task['id']}/{part}/", body)

    def claim_and_vote(self, client: Client) -> tuple[float, float]:
        claims, votes = [], []
        for _ in range(VOTES_TIMED):
            began = time.perf_counter()
            [task] = client.json("POST", "/api/v1/tasks/next/", {"count": 1})["tasks"]
            claimed = time.perf_counter()
            client.send("PUT", f"/api/v1/tasks/{task['id']}/vote/", {"answer": task["answers"][0]})
            votes.append(time.perf_counter() - claimed)
            claims.append(claimed - began)
        self.record("POST /api/v1/tasks/next/", max(claims))
        self.record("PUT /api/v1/tasks/<uuid:task_id>/vote/", max(votes))
        return statistics.median(claims), statistics.median(votes)

    def pages_and_endpoints(self) -> None:
        [person] = self.pawannot.seed("add_people", "admin", ["second-admin"])
        admin = Client(self.pawannot.port, person["token"])
        admin.cookies = person["cookies"]
        routes = self.pawannot.seed("routes")
        for method, route, path, body in requests(routes, self.pawannot.seed("sample_ids")):
            if f"{method} {route}" not in self.seconds:
                self.request(admin, method, route, path, body)
        for name in map(" ".join, routes):
            if name not in self.seconds:
                self.not_timed.setdefault(name, "not on the tour")
        self.pawannot.stop()

    def video_commands(self) -> None:
        """On one cell of simulated videos at every size: these should not notice the rest of the home."""
        self.not_timed |= {f"pawannot {name}": why for name, why in OTHER_COMMANDS.items()}
        write_package(self.pawannot.folder / "simulated")
        self.pawannot.run("import", "benchmark", "simulated")
        cell = ["--benchmark", "simulated", "--scenes", "galton"]
        self.pawannot.run("plan", "base", "--output", "cell.jsonl", *cell)
        generator = ["--generator", "pawannot.demo.simulator:calibrated"]
        self.command("generate", "--plan", "cell.jsonl", *generator, "--output", "videos", *cell)
        self.command("import videos", "videos", "--model", "calibrated", *cell)
        self.command("import controls", "simulated/controls.csv", "--benchmark", "simulated")
        with running_endpoint() as url:
            vlm = ["--vlm-base-url", url, "--vlm-model", "pixels"]
            self.command("judge", *vlm, "--benchmark", "simulated")
