"""`run.json`: what an output folder's verdicts were made with, so that no others are mixed in."""

import hashlib
import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from evaluation.formats.jsonl import read_json
from evaluation.formats.package import Package
from evaluation.paweval.settings import JudgeSettings, differences
from evaluation.problems import Conflict


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def benchmark_digest(package: Package) -> str:
    """Of what the judge is shown. A corrected reference changes the scores, but no verdict."""
    return digest(
        {
            scene_id: [
                *(scene.action, scene.labels, asdict(scene.outcome_rubric), asdict(scene.audit_rubric)),
                hashlib.sha256(package.source_images[scene_id].read_bytes()).hexdigest(),
            ]
            for scene_id, scene in package.benchmark.scenes.items()
        }
    )


def run_record(package: Package, folder: Path, run: str, settings: JudgeSettings) -> dict[str, Any]:
    endpoint = settings.endpoint
    record = {
        "schema_version": "pawbench.run/v1",
        "benchmark": {"path": str(folder.resolve()), "digest": benchmark_digest(package)},
        "evaluator": "pawannot",
        "evaluator_digest": settings.prompts.digest,
        "model_or_lane": run,
        "provider": {
            "provider": "openai_compatible",
            "model": endpoint.model,
            "base_url": endpoint.base_url,
            "api_key_env": endpoint.api_key_env,
            "timeout": round(settings.timeout),
            "max_tokens": settings.max_tokens,
        },
        "prompts": asdict(settings.prompts),
    }
    return {**record, "fingerprint": digest(identity(record))}


def identity(record: dict[str, Any]) -> dict[str, Any]:
    return {
        "--model": record["model_or_lane"],
        "the digest of the scenes and rubrics": record["benchmark"]["digest"],
        **{name: record["provider"][name] for name in ("base_url", "model")},
        "prompt_hash": record["evaluator_digest"],
    }


def check_same_run(path: Path, record: dict[str, Any]) -> None:
    """Call where the folder holds verdicts already."""
    advice = "Results are never mixed: choose another --output."
    before = read_json(path) if path.exists() else {}
    if before.get("evaluator") != record["evaluator"]:
        raise Conflict(f"{path.parent} holds results that were made in some other way. {advice}")
    try:
        changes = differences(identity(before), identity(record))
    except (KeyError, TypeError):
        raise Conflict(f"{path} is damaged. {advice}") from None
    if changes:
        raise Conflict(f"{path.parent} holds results with other settings: {changes}. {advice}")
