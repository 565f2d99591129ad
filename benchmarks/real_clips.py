"""A run of any size, made of a dozen real generators' clips."""

import itertools
import json
from pathlib import Path

from benchmarks.synthetic import ROLLOUTS, SHARED
from evaluation.formats.rollouts import VIDEO_SUFFIXES, rollout_path
from evaluation.video.sampling import sample_frames

LABELS = ["left", "right"]


def real_clips(suffixes: tuple[str, ...] = VIDEO_SUFFIXES) -> list[Path]:
    return sorted(path for path in (SHARED / "data" / "clips").iterdir() if path.suffix in suffixes)


def write_run(folder: Path, clips: list[Path], scenes: int) -> None:
    """A package, and rollouts that link to the clips in turn. Each is decoded and judged on its own."""
    (folder / "source.jpg").write_bytes(sample_frames(clips[0])[0].jpeg)
    manifest = {"schema_version": "pawbench.benchmark_inputs/v1", "scene_table": "scenes.jsonl"}
    (folder / "manifest.json").write_text(json.dumps(manifest))
    scene = {
        "split": "coverage",
        "action": "Drop it.",
        "source_image_path": "source.jpg",
        "outcome_labels": LABELS,
    }
    ids = [f"scene-{number}" for number in range(scenes)]
    (folder / "scenes.jsonl").write_text("\n".join(json.dumps({"scene_id": name, **scene}) for name in ids))
    for slot, clip in zip(itertools.product(ids, range(ROLLOUTS)), itertools.cycle(clips)):
        link = rollout_path(folder / "videos", *slot).with_suffix(clip.suffix)
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(clip)


def make_distinct(videos: Path, mark: str) -> None:
    """An import keeps each content once, so every rollout gets a last MP4 box that no other has."""
    for number, path in enumerate(sorted(videos.glob("*/*"))):
        content, note = path.read_bytes(), f"{mark} {number}".encode()
        path.unlink()
        path.write_bytes(content + (8 + len(note)).to_bytes(4) + b"free" + note)
