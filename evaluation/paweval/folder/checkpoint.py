"""`checkpoint.jsonl`: each judgment as it arrives, with the content hash of the video that it is of."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from evaluation.formats.rows import Row
from evaluation.paweval.judge import Judgment
from evaluation.vlm.journal import Journal, Record

# A scene's id and a repeat index.
Slot = tuple[str, int]


@dataclass(frozen=True)
class Fingerprint:
    """A file that was copied or touched has a new `stamp`, and is hashed again but not judged again."""

    sha256: str
    stamp: list[int]

    @classmethod
    def of(cls, video: Path) -> "Fingerprint":
        stamp = stamp_of(video)
        with video.open("rb") as file:
            return cls(hashlib.file_digest(file, "sha256").hexdigest(), stamp)

    def matches(self, video: Path) -> bool:
        try:
            return self.stamp == stamp_of(video) or self.sha256 == Fingerprint.of(video).sha256
        except OSError:
            return not self.sha256


UNREADABLE_FILE = Fingerprint("", [])


def stamp_of(video: Path) -> list[int]:
    # Copying can keep a file's modification time, but not its change time.
    status = video.stat()
    return [status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino]


class Checkpoint(Journal):
    def __init__(self, path: Path) -> None:
        super().__init__(path, key=lambda record: (record["scene_id"], record["repeat_index"]))

    def add(self, row: Row, video: Fingerprint) -> None:
        self.append(
            {
                "schema_version": "pawbench.checkpoint/v1",
                "scene_id": row.scene_id,
                "repeat_index": row.repeat_index,
                "video_fingerprint": video.sha256,
                "video_stamp": video.stamp,
                "answer": row.answer,
                "row": row.to_json(),
            }
        )

    def is_current(self, slot: Slot, video: Path) -> bool:
        record = self.get(slot)
        return record is not None and Fingerprint(record["video_fingerprint"], record["video_stamp"]).matches(
            video
        )

    def judgment(self, slot: Slot) -> Judgment:
        record: Record = self.get(slot) or {}
        row = record["row"]
        return Judgment(
            record["answer"] or "",
            row.get("failure_code", ""),
            row.get("outcome_readout"),
            row.get("trustworthiness_audit"),
            row.get("provenance", {}),
        )

    def has_verdicts(self) -> bool:
        records = (self.get(slot) or {} for slot in self.places)
        return any(record.get("row", {}).get("observation") != "infrastructure_failure" for record in records)
