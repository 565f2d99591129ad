"""What made a scene's videos, kept beside them so that a resumed run never mixes two experiments."""

import json
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

from evaluation.formats.plans import PlanLine
from evaluation.problems import Conflict

RECORD_NAME = "generation.json"


def checked_record(
    folder: Path, settings: dict[str, Any], lines: Sequence[PlanLine], done: Collection[int]
) -> dict[str, Any]:
    """The record for carrying on in `folder`, where the rollouts `done` already have videos."""
    prompts = {str(line.repeat_index): line.prompt for line in lines}
    if not done:
        return {"settings": settings, "prompts": prompts}
    try:
        record = json.loads((folder / RECORD_NAME).read_bytes())
        made_with, earlier_prompts = dict(record["settings"]), dict(record["prompts"])
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        raise Conflict(
            f"{folder} holds videos but no readable {RECORD_NAME} to say what made them. "
            "Choose another --output."
        ) from None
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
