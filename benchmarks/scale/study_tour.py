"""A synthetic study, taken through the commands, pages and endpoints. Its videos all share one file."""

import csv
import statistics
import time
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.scale.requests import requests
from benchmarks.scale.tour import Tour
from benchmarks.tools.client import Client, Failed

ANNOTATORS = 9
VOTES_TIMED = 200


@dataclass
class StudyTour(Tour):
    # By the state of the study: the median seconds of a claim, and of a vote.
    labelling: dict[str, tuple[float, float]] = field(default_factory=dict)
    not_timed: dict[str, str] = field(default_factory=dict)

    def study_commands(self, study: Path) -> None:
        self.command("--help")
        self.record("The first use of a home", self.pawannot.run("user", "list").seconds)
        self.command("user add", "first-admin", "--role", "admin")
        self.command("user token", "first-admin")
        self.command("import benchmark", study / "benchmark")
        self.command("import rows", *sorted(study.glob("rows/*.jsonl")))
        self.command("import votes", study / "votes.csv", "--study", "finished")
        self.command("export votes")
        self.command("export rows")
        self.command("report", "--output", "report")
        self.command("agreement", self.label_table(study), "--json")
        self.command("user list")
        self.command("plan base", "--output", "plan.jsonl")
        self.command("plan oracle", "--output", "plan.jsonl")
        self.command("backup", "backup")

    def label_table(self, study: Path) -> Path:
        path = self.pawannot.folder / "labels.csv"
        with (study / "votes.csv").open() as votes, path.open("w") as table:
            _, *rows = csv.reader(votes)
            table.write("item,annotator,label\n")
            table.writelines(f"{'/'.join(slot)},{annotator},{answer}\n" for *slot, annotator, answer in rows)
        return path

    def label(self) -> None:
        self.pawannot.seed("give_rollouts_videos")
        people = self.pawannot.add_annotators(ANNOTATORS)
        self.command("study create", "live")
        self.command("batch create", "--study", "live", "--annotators", ",".join(people))
        self.record("pawannot serve", self.pawannot.start())
        *_, first, second = (Client(self.pawannot.port, person["token"]) for person in people.values())
        self.labelling["fresh"] = self.claim_and_vote(first)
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
        admin = self.new_admin("second-admin")
        routes = self.pawannot.seed("routes")
        for method, route, path, body in requests(routes, self.pawannot.seed("sample_ids")):
            if f"{method} {route}" not in self.seconds:
                try:
                    self.request(admin, method, route, path, body)
                except Failed as failure:
                    self.not_timed[f"{method} {route}"] = f"answered {failure.status}"
        for name in map(" ".join, routes):
            if name not in self.seconds:
                self.not_timed.setdefault(name, "not on the tour")
        self.pawannot.stop()
