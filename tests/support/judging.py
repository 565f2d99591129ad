"""A small benchmark whose videos can be judged from their pixels, and a judge that does so."""

import json

import pytest

from evaluation.vlm import client
from tests.support.endpoint import LoopbackEndpoint, audit, readout
from tests.support.factories import png_bytes, write_clip

RUN = "secret-generator"
PROMPT = "The generator's secret prompt."
KEY = "sk-test/0123456789abcdef"
LABELS = ["red", "green", "blue"]
COLOURS = [(220, 30, 30), (30, 220, 30), (30, 30, 220)]


def write_colour_benchmark(folder, rollouts=5):
    """Two scenes. Rollout n of each is red, green or blue by n % 3, and has 3 + n frames."""
    package, videos = folder / "package", folder / "videos"
    package.mkdir(parents=True)
    (package / "source.png").write_bytes(png_bytes())
    common = {"prompt": PROMPT, "source_image_path": "source.png", "outcome_labels": LABELS}
    reference = {"red": 0.625, "green": 0.375}
    scenes = [
        {"scene_id": "wheel", "split": "calibration", "action": "Spin.", "reference_distribution": reference},
        {"scene_id": "bag", "split": "coverage", "action": "Draw."},
    ]
    (package / "scenes.jsonl").write_text("".join(json.dumps(scene | common) + "\n" for scene in scenes))
    manifest = {"schema_version": "pawbench.benchmark_inputs/v1", "scene_table": "scenes.jsonl"}
    (package / "manifest.json").write_text(json.dumps({**manifest, "rollouts": rollouts}))
    for scene in scenes:
        for index in range(rollouts):
            write_clip(videos / scene["scene_id"] / f"r{index:03d}.mp4", COLOURS[index % 3], frames=3 + index)
    return package, videos


def by_colour(call):
    if call.is_audit:
        return audit()
    colour = call.images[-1].getpixel((48, 40))
    return readout(LABELS[colour.index(max(colour))])


def readouts(endpoint):
    return [call for call in endpoint.calls if not call.is_audit]


@pytest.fixture
def endpoint(monkeypatch):
    """Judges by colour until a test sets its `respond`. In this process, retries do not wait."""
    monkeypatch.setattr(client, "FIRST_RETRY_SECONDS", 0)
    monkeypatch.delenv("PAWBENCH_VLM_API_KEY", raising=False)
    with LoopbackEndpoint(by_colour) as server:
        yield server
