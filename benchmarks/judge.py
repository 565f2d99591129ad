"""Sampling frames and judging a whole run, beside the released evaluator's method, on real generated clips.

Our time for the whole is that of the `evaluate` command, from Python's start to report.html. The baseline
does one video after another, so its time a video is taken from one pass over the clips, without its start.
"""

import itertools
import json
import math
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from benchmarks.comparison import Comparison
from benchmarks.synthetic import ROLLOUTS, SCENES, SHARED
from benchmarks.tools.pawannot import Finished, Pawannot
from benchmarks.tools.server import installed
from evaluation.formats.rollouts import VIDEO_SUFFIXES, rollout_path
from evaluation.paweval.audit import BLOCKS
from evaluation.video.sampling import sample_frames

OPENCV = "opencv-python-headless==4.14.0.94"
BASELINE = "OpenCV, a seek per frame"
REPLY_SECONDS = 0.5
ROUNDS = 3
# Serves as both the readout and the audit.
ANSWER = {"outcome_label": "left", "status": "TRUSTED", **{block: {"status": "PASS"} for block in BLOCKS}}


class SlowEndpoint(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        time.sleep(REPLY_SECONDS)
        body = json.dumps({"choices": [{"message": {"content": json.dumps(ANSWER)}}]}).encode()
        self.send_response_only(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


@contextmanager
def slow_endpoint() -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), SlowEndpoint) as server:
        server.socket.listen(128)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/v1"
        server.shutdown()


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


def write_run(folder: Path, clips: list[Path], scenes: int) -> None:
    """A package, and rollouts that link to the clips in turn. Each is decoded and judged on its own."""
    (folder / "source.jpg").write_bytes(sample_frames(clips[0])[0].jpeg)
    manifest = {"schema_version": "pawbench.benchmark_inputs/v1", "scene_table": "scenes.jsonl"}
    (folder / "manifest.json").write_text(json.dumps(manifest))
    scene = {
        "split": "coverage",
        "action": "Drop it.",
        "source_image_path": "source.jpg",
        "outcome_labels": ["left", "right"],
    }
    ids = [f"scene-{number}" for number in range(scenes)]
    (folder / "scenes.jsonl").write_text("\n".join(json.dumps({"scene_id": name, **scene}) for name in ids))
    for slot, clip in zip(itertools.product(ids, range(ROLLOUTS)), itertools.cycle(clips)):
        link = rollout_path(folder / "videos", *slot).with_suffix(clip.suffix)
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(clip)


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
    clips = sorted(path for path in (SHARED / "data" / "clips").iterdir() if path.suffix in VIDEO_SUFFIXES)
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
