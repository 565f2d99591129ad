"""Label Studio's community edition, on its default database: SQLite, synced at each commit."""

import secrets
import shutil
import sqlite3
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from benchmarks.tools.client import Client, Failed
from benchmarks.tools.server import PANEL, Server, Voter, installed

OFFLINE = {
    "COLLECT_ANALYTICS": "false",
    "LATEST_VERSION_CHECK": "false",
    "SENTRY_DSN": "",
    "FRONTEND_SENTRY_DSN": "",
    "FEATURE_FLAGS_OFFLINE": "true",
}
INTERFACE = """<View>
  <Video name="video" value="$video"/>
  <Choices name="outcome" toName="video" value="$options"/>
</View>"""
DATABASE = "label_studio.sqlite3"
TASKS_PER_REQUEST = 2500


def task(video: str, labels: Sequence[str]) -> dict[str, Any]:
    return {"data": {"video": f"/{video}.mp4", "options": [{"value": label} for label in labels]}}


def annotation(answer: str) -> dict[str, Any]:
    choice = {"from_name": "outcome", "to_name": "video", "type": "choices", "value": {"choices": [answer]}}
    return {"result": [choice]}


class LabelStudio(Server):
    name = "Label Studio"
    health_path = "/health"

    def __init__(self, workspace: Path, folder: Path) -> None:
        super().__init__(folder)
        self.program = installed(workspace, "label-studio==1.23.2") / "label-studio"
        self.env |= OFFLINE | {
            "LABEL_STUDIO_BASE_DATA_DIR": str(self.folder),
            "LABEL_STUDIO_ENABLE_LEGACY_API_TOKEN": "true",
        }
        self.password, self.token = secrets.token_hex(8), secrets.token_hex(20)
        self.owner = f"owner-{secrets.token_hex(4)}@example.org"
        self.admin = Client(self.port, self.token)
        self.project = ""
        # Its first start spends a minute on migrations, so the empty database is kept for the next.
        migrated = self.program.parents[1] / DATABASE
        if not migrated.exists():
            with self:
                self.start()
            shutil.move(self.folder / DATABASE, migrated)
        shutil.copy(migrated, self.folder)

    def command(self) -> Sequence[str | Path]:
        address = ["--no-browser", "--internal-host", "127.0.0.1", "-p", str(self.port)]
        owner = ["--username", self.owner, "--password", self.password, "--user-token", self.token]
        return [self.program, "start", *address, *owner, "--enable-legacy-api-token"]

    def create_project(self) -> None:
        settings = {"title": "Study", "label_config": INTERFACE, "maximum_annotations": PANEL}
        self.project = f"/api/projects/{self.admin.json('POST', '/api/projects/', settings)['id']}"

    def import_tasks(self, tasks: Sequence[dict[str, Any]]) -> int:
        """Returns the number of votes that it says it took."""
        parts = (
            tasks[start : start + TASKS_PER_REQUEST] for start in range(0, len(tasks), TASKS_PER_REQUEST)
        )
        return sum(
            self.admin.json("POST", f"{self.project}/import", part)["annotation_count"] for part in parts
        )

    def add_user(self, name: str) -> int:
        """Someone to attribute imported votes to, who never signs in."""
        user = self.admin.json("POST", "/api/users/", {"username": name, "email": f"{name}@example.org"})
        return int(user["id"])

    def export_csv(self) -> bytes:
        return self.admin.send("GET", f"{self.project}/export?exportType=CSV")

    def open_study(self, videos: int, annotators: int) -> list[Voter]:
        self.start()
        self.create_project()
        self.import_tasks([task(str(number), ["heads", "tails"]) for number in range(videos)])
        return [self.voter(self.sign_up(number)) for number in range(annotators)]

    def sign_up(self, number: int) -> Client:
        browser = Client(self.port)
        browser.send("GET", "/user/signup/")
        form = {"email": f"tester-{number:02d}@example.org", "password": self.password}
        browser.send(
            "POST", "/user/signup/", form=form | {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        )
        return Client(self.port, browser.json("GET", "/api/current-user/token")["token"])

    def voter(self, client: Client) -> Voter:
        def vote() -> bool:
            try:
                given = client.json("GET", f"{self.project}/next/")
            except Failed as failure:
                if failure.status == 404:
                    return False
                raise
            client.send("POST", f"/api/tasks/{given['id']}/annotations/", annotation("heads"))
            return True

        return vote

    def votes_by_video(self) -> Counter[str]:
        with closing(sqlite3.connect(self.folder / DATABASE, timeout=60)) as database:
            return Counter(
                str(task_id) for (task_id,) in database.execute("SELECT task_id FROM task_completion")
            )
