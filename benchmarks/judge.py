"""Sampling frames and judging a whole run, beside the released evaluator's method, on real generated clips.

Our time for the whole is that of the `evaluate` command, from Python's start to report.html. The baseline
does one video after another, so its time a video is taken from one pass over the clips, without its start.
"""

import json
import math
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.comparison import Comparison
from benchmarks.real_clips import real_clips, write_run
from benchmarks.synthetic import ROLLOUTS, SCENES
from benchmarks.tools.endpoint import slow_endpoint
from benchmarks.tools.pawannot import Finished, Pawannot
from benchmarks.tools.server import installed
from evaluation.video.sampling import sample_frames

OPENCV = "opencv-python-headless==4.14.0.94"
BASELINE = "OpenCV, a seek per frame"
ROUNDS = 3


def baseline(workspace: Path, url: str, clips: list[Path]) -> list[float]:
    """Seconds, CPU seconds and frames, over all the clips."""
    script = Path(__file__).parent / "tools" / "opencv_judge.py"
    output = subprocess.check_output([installed(workspace, OPENCV) / "python", "-I", script, url, *clips])
    return list(json.loads(output))


def compare_sampling(workspace: Path, clips: list[Path]) -> Comparison:
    """In turns, keeping each side's best round."""
    ours, theirs = [], []
    for _ in range(ROUNDS):
        _, cpu_seconds, their_frames = baseline(workspace, "", clips)
        theirs.append(cpu_seconds)
        began = time.process_time()
        frames = sum(len(sample_frames(clip)) for clip in clips)
        ours.append(time.process_time() - began)
        if frames != their_frames:
            raise RuntimeError(f"We sampled {frames} frames, and the baseline {their_frames}.")
    each = 1000 / len(clips)
    return Comparison("Sample a clip's frames", "ms CPU", min(ours) * each, BASELINE, min(theirs) * each, 6)


def evaluate(workspace: Path, url: str, clips: list[Path], scenes: int) -> Finished:
    print(f"pawannot: judging {scenes * ROLLOUTS:,} videos", file=sys.stderr)
    with tempfile.TemporaryDirectory(dir=workspace) as name:
        pawannot = Pawannot(workspace, Path(name))
        write_run(pawannot.folder, clips, scenes)
        places = ["--benchmark", ".", "--videos", "videos", "--output", "output", "--model", "clips"]
        finished = pawannot.run("evaluate", *places, "--vlm-base-url", url, "--vlm-model", "loopback")
        audited = (pawannot.folder / "output" / "rows.jsonl").read_text().count('"trustworthiness_audit"')
    if audited != scenes * ROLLOUTS:
        raise RuntimeError(f"Only {audited:,} videos have both of their replies.")
    return finished


def measure(workspace: Path, scale: float = 1) -> list[Comparison]:
    clips = real_clips()
    sampling = compare_sampling(workspace, clips)
    scenes = math.ceil(SCENES * scale)
    with slow_endpoint() as url:
        tenth = evaluate(workspace, url, clips, math.ceil(scenes / 10))
        theirs = baseline(workspace, url, clips)[0] / len(clips)
        whole = evaluate(workspace, url, clips, scenes)
    videos = scenes * ROLLOUTS
    return [
        sampling,
        Comparison(
            f"Judge a video, of {videos:,}",
            "ms",
            1000 * whole.seconds / videos,
            f"{BASELINE}, in turn",
            1000 * theirs,
            15,
        ),
        Comparison(
            "The judge's peak memory, to stay flat",
            "MB",
            whole.megabytes,
            "ours, at 1/10",
            tenth.megabytes,
            0.8,
        ),
    ]
