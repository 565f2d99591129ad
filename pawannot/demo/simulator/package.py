"""The demo's benchmark as a package in the released format, with its rubrics and controls."""

import csv
import json
from pathlib import Path
from typing import Any

import yaml

from pawannot.demo.simulator.camera import source_image
from pawannot.demo.simulator.description import described, true_odds

NOTICE = "Simulated: these videos are drawn by a program, not by a video model."


def write_package(folder: Path, notice: str = NOTICE, rollouts: int | None = None) -> None:
    """Besides the package, `folder` gets `rubrics/` and `controls.csv`."""
    benchmark = described("benchmark")
    (folder / "source_images").mkdir(parents=True, exist_ok=True)
    for scene_id, scene in benchmark["scenes"].items():
        source_image(scene_id).save(folder / "source_images" / f"{scene_id}.png")
        readout = {"outcome_question": scene["question"], "canonical_labels": list(scene["odds"])}
        for axis, particulars in {"outcome": readout, "trustworthiness": {}}.items():
            heading = {"schema_version": "paweval.rubric/v1", "axis": axis, "scene_id": scene_id}
            rubric = {**heading, "title_en": scene["title"], **particulars, **benchmark[axis]}
            path = folder / "rubrics" / axis / f"{scene_id}.yaml"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(yaml.dump(rubric, sort_keys=False))
    lines = [json.dumps(scene_record(*item)) + "\n" for item in benchmark["scenes"].items()]
    (folder / "scenes.jsonl").write_text("".join(lines))
    manifest = {
        "schema_version": "pawbench.benchmark_inputs/v1",
        "scene_table": "scenes.jsonl",
        "rollouts": rollouts or benchmark["rollouts"],
        "notice": notice,
    }
    (folder / "manifest.json").write_text(json.dumps(manifest, indent=2) + "\n")
    with (folder / "controls.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, ["base", "variant", "kind"])
        writer.writeheader()
        writer.writerows(benchmark["controls"])


def scene_record(scene_id: str, scene: dict[str, Any]) -> dict[str, Any]:
    odds = true_odds(scene_id)
    record = {
        "scene_id": scene_id,
        **{key: scene[key] for key in ("split", "group", "action")},
        "source_image_path": f"source_images/{scene_id}.png",
        "outcome_labels": list(odds),
    }
    if scene["split"] == "calibration":
        record["reference_distribution"] = {label: odds[label] / sum(odds.values()) for label in odds}
    return record
