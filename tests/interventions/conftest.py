import json

import pytest

from tests.support.factories import png_bytes

SCENES = [
    {
        "scene_id": "coin",
        "split": "calibration",
        "action": "Toss the coin.",
        "prompt": "A hand tosses a coin.",
        "outcome_labels": ["heads", "tails"],
        "reference_distribution": {"heads": 0.75, "tails": 0.25},
    },
    {
        "scene_id": "cup",
        "split": "coverage",
        "action": "Throw the ball.",
        "outcome_labels": ["in_cup", "rim_then_out", "miss"],
    },
]


@pytest.fixture
def package(tmp_path):
    """The folder of a package of two scenes, with K = 4."""
    folder = tmp_path / "bench"
    folder.mkdir()
    (folder / "source.png").write_bytes(png_bytes())
    manifest = {
        "schema_version": "pawbench.benchmark_inputs/v1",
        "scene_table": "scenes.jsonl",
        "rollouts": 4,
    }
    (folder / "manifest.json").write_text(json.dumps(manifest))
    lines = [json.dumps({**scene, "source_image_path": "source.png"}) for scene in SCENES]
    (folder / "scenes.jsonl").write_text("\n".join(lines))
    return folder
