"""Potato, on its default store: JSON files, which it does not sync to disk."""

import json
import re
import shutil
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import yaml

from benchmarks.tools.client import Client
from benchmarks.tools.server import PANEL, Server, Voter, installed

CONFIG = {
    "annotation_task_name": "Coin tosses",
    "task_dir": ".",
    "output_annotation_dir": "output",
    "data_files": ["videos.jsonl"],
    "item_properties": {"id_key": "id", "text_key": "question"},
    "user_config": {"allow_all_users": True},
    "max_annotations_per_item": PANEL,
    "instance_display": {
        "fields": [{"key": "video", "type": "video", "display_options": {"autoplay": True, "muted": True}}]
    },
    "annotation_schemes": [
        {
            "annotation_type": "radio",
            "name": "outcome",
            "description": "Which face shows?",
            "labels": ["heads", "tails"],
            "sequential_key_binding": True,
        }
    ],
}


class Potato(Server):
    name = "Potato"
    health_path = "/health"

    def __init__(self, workspace: Path, folder: Path) -> None:
        super().__init__(folder)
        self.program = installed(workspace, "potato-annotation==2.12.1") / "potato"

    def command(self) -> Sequence[str | Path]:
        return [self.program, "start", "config.yaml", "--host", "127.0.0.1", "-p", str(self.port)]

    def start_on(self, video_names: Sequence[str]) -> None:
        items = (
            {"id": f"video-{number}", "question": "Toss the coin.", "video": f"/media/{name}"}
            for number, name in enumerate(video_names)
        )
        (self.folder / "videos.jsonl").write_text("".join(json.dumps(item) + "\n" for item in items))
        (self.folder / "config.yaml").write_text(yaml.dump(CONFIG))
        self.start()

    def open_clips(self, clips: Sequence[Path]) -> dict[str, str]:
        """Start on real clips, and give an annotator's cookies. The page is /annotate."""
        names = [f"{number}{clip.suffix}" for number, clip in enumerate(clips)]
        (self.folder / "media").mkdir()
        for clip, name in zip(clips, names, strict=True):
            shutil.copy(clip, self.folder / "media" / name)
        self.start_on(names)
        return self.register(0).cookies

    def open_study(self, videos: int, annotators: int) -> list[Voter]:
        self.start_on([f"{number}.mp4" for number in range(videos)])
        return [self.voter(self.register(number)) for number in range(annotators)]

    def register(self, number: int) -> Client:
        client = Client(self.port)
        client.send("POST", "/register", form={"email": f"tester-{number:02d}", "pass": "benchmark-only"})
        return client

    def voter(self, client: Client) -> Voter:
        def vote() -> bool:
            shown = re.search(rb'id="instance_id"[^>]* value="(video-\d+)"', client.send("GET", "/annotate"))
            if not shown:
                return False
            item = {"instance_id": shown[1].decode()}
            client.send("POST", "/updateinstance", {**item, "annotations": {"outcome:heads": "heads"}})
            client.send("POST", "/annotate", {**item, "action": "next_instance"})
            return True

        return vote

    def votes_by_video(self) -> Counter[str]:
        states = (json.loads(path.read_bytes()) for path in self.folder.glob("output/*/user_state.json"))
        answers = (state["instance_id_to_label_to_value"] for state in states)
        return Counter(video for by_video in answers for video, labels in by_video.items() if labels)
