"""Small files as users bring them."""

import json

import pytest

from evaluation.problems import BadInput
from tests.support.factories import png_bytes

COIN = {
    "scene_id": "coin",
    "split": "calibration",
    "action": "Flick the coin.",
    "source_image_path": "images/source.png",
    "outcome_labels": ["heads", "tails"],
    "reference_distribution": {"heads": 0.5, "tails": 0.5},
}
CUP = {**COIN, "scene_id": "cup", "split": "coverage", "outcome_labels": ["in_cup", "rim_then_out", "miss"]}
VOTES_HEADER = "model,scene_id,repeat_index,annotator,answer\n"


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def write_jsonl(path, records):
    return write(path, "".join(json.dumps(record) + "\n" for record in records))


def write_package(folder, scenes=(COIN, CUP), **manifest):
    write(folder / "images/source.png", png_bytes())
    write_jsonl(folder / "scenes.jsonl", scenes)
    manifest = {"schema_version": "pawbench.benchmark_inputs/v1", "scene_table": "scenes.jsonl", **manifest}
    write(folder / "manifest.json", json.dumps(manifest))
    return folder


def row(index=0, label="heads", **changes):
    observation = (
        {"observation": "outcome", "outcome_label": label} if label else {"observation": "null_observation"}
    )
    slot = {"scene_id": "coin", "track": "calibration", "model_or_lane": "generator-a", "repeat_index": index}
    return {**slot, **observation, **changes}


def failed_row(index=0):
    return row(index, None, observation="infrastructure_failure", failure_code="missing_video")


def problems_of(function, *arguments, **options):
    """The line and message of everything that the call is refused for."""
    with pytest.raises(BadInput) as refusal:
        function(*arguments, **options)
    return [(problem.line, problem.message) for problem in refusal.value.problems]


def assert_problems(problems, expected):
    """`expected` has each problem's line and a part of its message."""
    assert [line for line, _ in problems] == [line for line, _ in expected], problems
    for (_, message), (_, part) in zip(problems, expected, strict=True):
        assert part in message
