"""Synthetic studies, of the paper's shape and of any size, in which every video has seven votes."""

import json
import math
import os
import subprocess
import sys
from pathlib import Path

from evaluation.problems import Refusal

PAPER_VIDEOS = 27_500
ROLLOUTS, SCENES = 50, 50
SHARED = Path(__file__).resolve().parents[2] / "shared"


def synthetic_study(workspace: Path, videos: int, seed: int = 0) -> Path:
    """A folder of benchmark/, rows/ and votes.csv, with at least this many videos, in whole cells."""
    models = math.ceil(videos / (ROLLOUTS * SCENES))
    scenes = min(SCENES, max(2, math.ceil(videos / ROLLOUTS)))
    folder = workspace.resolve() / "studies" / f"{models}-models-{scenes}-scenes-seed-{seed}"
    if not folder.exists():
        tool = SHARED / "tools" / "make_study.py"
        if not tool.exists():
            raise Refusal(f"This measurement needs the study generator, {tool}.")
        draft = folder.with_name(f"draft-{os.getpid()}")
        options = ["--seed", str(seed), "--models", str(models), "--votes", "full"]
        subprocess.run([sys.executable, tool, draft, *options], check=True)
        if scenes < SCENES:
            keep_scenes(draft, scenes)
        draft.rename(folder)
    return folder


def keep_scenes(study: Path, count: int) -> None:
    """Spread over the package, so that both tracks stay."""
    table = study / "benchmark" / "scenes.jsonl"
    ids = [json.loads(line)["scene_id"] for line in table.read_text().splitlines()]
    kept = {ids[number * len(ids) // count] for number in range(count)}
    for path in [table, *study.glob("rows/*.jsonl")]:
        lines = path.read_text().splitlines(keepends=True)
        path.write_text("".join(line for line in lines if json.loads(line)["scene_id"] in kept))
    header, *votes = (study / "votes.csv").read_text().splitlines(keepends=True)
    (study / "votes.csv").write_text(header + "".join(line for line in votes if line.split(",")[1] in kept))
