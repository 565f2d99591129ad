"""One run of real generated clips, taken through all that reads or writes videos or calls a VLM."""

import json
import time
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from benchmarks.real_clips import LABELS, make_distinct, real_clips, write_run
from benchmarks.scale.tour import Tour
from benchmarks.tools.client import Client
from benchmarks.tools.endpoint import slow_endpoint
from pawannot.demo.simulator import write_package

UPLOAD = "/api/v1/uploads/<int:pk>/"
JUDGE_RUN = "/api/v1/judges/<int:pk>/run/"


class ClipTour(Tour):
    def take(self, scenes: int) -> None:
        write_run(self.pawannot.folder, real_clips((".mp4",)), scenes)
        self.pawannot.run("import", "benchmark", ".", "--name", "clips")
        # It answers at once, so the time is all ours.
        with slow_endpoint(seconds=0) as url:
            vlm = ["--vlm-base-url", url, "--vlm-model", "loopback"]
            self.importing_and_judging(vlm)
            self.planning(vlm)
            self.pawannot.start()
            admin = self.new_admin("admin")
            self.uploading(admin)
            self.judging_by_api(admin)
            self.links(admin)
        self.pawannot.stop()
        self.command("backup", "backup")

    def importing_and_judging(self, vlm: list[str]) -> None:
        make_distinct(self.pawannot.folder / "videos", "imported")
        self.command("import videos", "videos", "--model", "imported")
        self.pawannot.run("study", "create", "clips")
        self.command("batch create", "--annotators", ",".join(self.pawannot.add_annotators(7)))
        self.command("judge --dry-run", *vlm)
        self.command("judge", *vlm)
        places = ["--benchmark", ".", "--videos", "videos", "--output", "evaluated"]
        self.command("evaluate", *places, "--model", "clips", *vlm)

    def planning(self, vlm: list[str]) -> None:
        self.command("sample-futures", *vlm)
        self.command("plan pe", "--output", "pe.jsonl", *vlm)
        videos = sorted(self.pawannot.folder.glob("videos/*/*"))
        votes = [f"imported,{v.parent.name},{v.stem},tester-00,{LABELS[n % 2]}" for n, v in enumerate(videos)]
        header = "model,scene_id,repeat_index,annotator,answer"
        (self.pawannot.folder / "votes.csv").write_text("\n".join([header, *votes]))
        self.pawannot.run("import", "votes", "votes.csv", "--study", "settled", "--panel", 1)
        sets = ["--outcome", LABELS[0], "--size", len(videos) // 5, "--output", "sets"]
        self.command("plan mixture", "--study", "settled", *sets)

    def uploading(self, admin: Client) -> None:
        folder = self.pawannot.folder / "videos"
        make_distinct(folder, "uploaded")
        videos = sorted(folder.glob("*/*"))
        files = [listed(video, folder) for video in videos]
        announcement = {"kind": "videos", "benchmark": 1, "model": "uploaded", "files": files}
        reply = self.request(admin, "POST", "/api/v1/uploads/", "/api/v1/uploads/", announcement)
        upload_id = json.loads(reply)["id"]
        upload = f"/api/v1/uploads/{upload_id}/"
        with self.timing(f"PUT {UPLOAD}files/<int:number>/"):
            for number, video in enumerate(videos):
                admin.send("PUT", f"{upload}files/{number}/", video.read_bytes())
        self.request(admin, "GET", UPLOAD, upload)
        self.request(admin, "GET", "/console/uploads/<int:pk>/", f"/console/uploads/{upload_id}/")
        with self.timing(f"POST {UPLOAD}import/"):
            admin.send("POST", f"{upload}import/", {})
            wait_for(admin, upload, "imported", meanwhile=["importing"])
        self.request(admin, "DELETE", UPLOAD, upload)

    def judging_by_api(self, admin: Client) -> None:
        run, scope = "/api/v1/judges/1/run/", {"benchmark": 1}
        admin.send("POST", run, scope)
        self.request(admin, "DELETE", JUDGE_RUN, run)
        with self.timing(f"POST {JUDGE_RUN}"):
            admin.send("POST", run, scope)
            wait_for(admin, run, "idle", meanwhile=["queued", "running"])
        frame = "/api/v1/results/rollouts/<int:rollout_id>/frames/<str:frame>/"
        self.request(admin, "GET", frame, "/api/v1/results/rollouts/1/frames/last/")

    def links(self, admin: Client) -> None:
        stranger = Client(self.pawannot.port)
        [invited] = admin.json("POST", "/api/v1/invitations/", {"names": ["invited"]})["invitations"]
        self.request(stranger, "GET", "/invite/<slug:secret>/", urlsplit(invited["link"]).path)
        crowd = admin.json("PUT", "/api/v1/batches/1/crowd/", {"quota": 50})
        self.request(stranger, "GET", "/join/<slug:code>/", urlsplit(crowd["link"]).path)

    def simulated_cell(self) -> None:
        """The same at every size."""
        write_package(self.pawannot.folder / "simulated")
        self.pawannot.run("import", "benchmark", "simulated")
        cell = ["--benchmark", "simulated", "--scenes", "galton"]
        self.pawannot.run("plan", "base", "--output", "cell.jsonl", *cell)
        generator = ["--generator", "pawannot.demo.simulator:calibrated"]
        self.command("generate", "--plan", "cell.jsonl", *generator, "--output", "generated", *cell)
        self.command("import controls", "simulated/controls.csv", "--benchmark", "simulated")


def listed(video: Path, folder: Path) -> dict[str, Any]:
    return {"path": video.relative_to(folder).as_posix(), "size": video.stat().st_size, "modified": 0}


def wait_for(client: Client, path: str, state: str, meanwhile: list[str]) -> None:
    while (reply := client.json("GET", path))["state"] in meanwhile:
        time.sleep(0.25)
    if reply["state"] != state:
        raise RuntimeError(f"{path} ended as {reply}")
