"""A folder of rollouts: `<scene_id>/r000.mp4` and so on."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from evaluation.benchmark import Benchmark
from evaluation.formats.values import Spellings
from evaluation.limits import HIGHEST_REPEAT_INDEX
from evaluation.phrases import counted
from evaluation.problems import BadInput, Problem

VIDEO_SUFFIXES = (".mp4", ".mov", ".webm", ".avi", ".mkv", ".gif")
# Worth a word when they are skipped, as someone meant them to be rollouts.
OTHER_VIDEO_SUFFIXES = (".m4v", ".mpg", ".mpeg", ".wmv", ".flv", ".ogv", ".ts", ".webp")
STEM = re.compile(r"[rR]([0-9]{3,})")


@dataclass(frozen=True)
class Found:
    # By scene id and repeat index, in the benchmark's order. Indices from K up are included.
    files: dict[tuple[str, int], Path]
    # Videos that are no rollout of this benchmark. Other strays are passed over in silence.
    skipped: list[Problem]


def rollout_path(folder: Path, scene_id: str, repeat_index: int) -> Path:
    return folder / scene_id / f"r{repeat_index:03d}.mp4"


def find_rollouts(folder: Path | str, benchmark: Benchmark) -> Found:
    """Raises `BadInput` where two files claim one rollout."""
    scene_ids = Spellings(benchmark.scenes)
    by_scene: dict[str, dict[int, Path]] = {scene_id: {} for scene_id in benchmark.scenes}
    skipped: list[Problem] = []
    problems = []
    for entry in visible(Path(folder)):
        scene_id = scene_ids.find(entry.name) if entry.is_dir() else None
        if scene_id is None:
            skipped += skipped_videos(entry, "the benchmark has no scene of this name")
            continue
        for path in visible(entry):
            match = STEM.fullmatch(path.stem)
            if not match or path.suffix.lower() not in VIDEO_SUFFIXES or path.is_dir():
                skipped += skipped_videos(path, "rollouts lie directly in their scene's folder")
            elif not path.is_file():
                skipped.append(Problem(path, None, "skipped: a broken link, or no ordinary file"))
            elif int(match[1]) > HIGHEST_REPEAT_INDEX:
                skipped.append(Problem(path, None, f"skipped: the highest index is {HIGHEST_REPEAT_INDEX}"))
            elif (first := by_scene[scene_id].setdefault(int(match[1]), path)) != path:
                problems.append(Problem(path, None, f"{first} is the same rollout; remove one of the two"))
    if problems:
        raise BadInput(problems)
    files = {(scene_id, n): paths[n] for scene_id, paths in by_scene.items() for n in sorted(paths)}
    return Found(files, skipped)


def visible(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "__MACOSX")))


def is_video(path: Path) -> bool:
    return path.suffix.lower() in VIDEO_SUFFIXES + OTHER_VIDEO_SUFFIXES and not path.name.startswith(".")


def skipped_videos(path: Path, why_not_folder: str) -> Iterator[Problem]:
    if path.is_dir():
        if videos := sum(map(is_video, path.rglob("*"))):
            yield Problem(path, None, f"skipped {counted(videos, 'video')}: {why_not_folder}")
    elif is_video(path):
        message = f"skipped: a rollout is named like <scene_id>/r007.mp4 (or {', '.join(VIDEO_SUFFIXES[1:])})"
        yield Problem(path, None, message)
