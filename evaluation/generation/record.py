"""What made a scene's videos, kept beside them so that a resumed run never mixes two experiments."""

import json
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from evaluation.formats.plans import PlanLine
from evaluation.problems import Conflict, Problem

RECORD_NAME = "generation.json"


def read_record(folder: Path) -> tuple[dict[str, Any], dict[str, str]] | None:
    """The settings, and the prompts by repeat index."""
    with suppress(OSError, ValueError, KeyError, TypeError, RecursionError):
        record = json.loads((folder / RECORD_NAME).read_bytes())
        return dict(record["settings"]), dict(record["prompts"])
    return None


def other_plans(output: Path, plan: Sequence[PlanLine]) -> list[Problem]:
    """Scenes that were generated from other prompts. Their following rate would be wrong, and look right."""
    records = {scene_id: read_record(output / scene_id) for scene_id in {line.scene_id for line in plan}}
    differing = dict.fromkeys(
        line.scene_id
        for line in plan
        if (record := records[line.scene_id])
        and record[1].get(str(line.repeat_index), line.prompt) != line.prompt
    )
    message = "these videos were generated from other prompts; give the --plan that made them"
    return [Problem(output / scene_id / RECORD_NAME, None, message) for scene_id in differing]


def checked_record(
    folder: Path, settings: dict[str, Any], lines: Sequence[PlanLine], done: Collection[int]
) -> dict[str, Any]:
    """The record for carrying on in `folder`, where the rollouts `done` already have videos."""
    prompts = {str(line.repeat_index): line.prompt for line in lines}
    if not done:
        return {"settings": settings, "prompts": prompts}
    if not (record := read_record(folder)):
        raise Conflict(
            f"{folder} holds videos but no readable {RECORD_NAME} to say what made them. "
            "Choose another --output."
        )
    made_with, earlier_prompts = record
    changes = [
        f"{name} {made_with.get(name)}, not {value}"
        for name, value in settings.items()
        if made_with.get(name) != value
    ]
    if any(earlier_prompts.get(key) != prompts[key] for key in map(str, done) if key in prompts):
        changes.append("other prompts than this plan's")
    if changes:
        raise Conflict(
            f"The videos in {folder} were made with {'; '.join(changes)}. "
            "Resume with the same plan and options, or choose another --output."
        )
    return {"settings": settings, "prompts": earlier_prompts | prompts}
