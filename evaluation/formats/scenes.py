"""One line of `scenes.jsonl`."""

import math
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from evaluation.answers import NO_OUTCOME
from evaluation.benchmark import Scene, Track
from evaluation.formats.package_files import check_image, file_inside
from evaluation.formats.text import read_text
from evaluation.formats.values import BadValue, keyword, parse_name, parse_number
from evaluation.limits import MOST_DOCUMENT_BYTES, MOST_LABELS
from evaluation.phrases import listed, shown

T = TypeVar("T")

# Three thirds typed as 0.333 are meant to sum to 1. Anything further off is a mistake.
ROUNDING = 0.005


def parse_scene(record: dict[str, Any], folder: Path, complaints: list[str]) -> tuple[Scene, Path] | None:
    """The scene and its source image, or None with everything that is wrong added to `complaints`."""

    def attempt(parse: Callable[..., T], *arguments: object) -> T | None:
        try:
            return parse(*arguments)
        except BadValue as error:
            complaints.append(str(error))
            return None

    scene_id = attempt(parse_scene_id, record.get("scene_id"))
    track = attempt(parse_track, record.get("split"))
    action = attempt(parse_text, record, "action")
    if action == "":
        complaints.append("action is missing")
    image = attempt(parse_image, record, folder)
    labels = attempt(parse_labels, record.get("outcome_labels"))
    reference = None
    if labels and track is Track.CALIBRATION:
        reference = attempt(parse_reference, record.get("reference_distribution"), labels)
    group = attempt(parse_name, record.get("group") or record.get("split") or "-", "group")
    prompt = attempt(parse_prompt, record, folder)
    if complaints or not (scene_id and track and action and image and labels and group):
        return None
    title = record["title"] if isinstance(record.get("title"), str) else ""
    group = group if record.get("group") else track.value
    return Scene(
        scene_id, track, labels, reference, group, title or scene_id, action, prompt or action
    ), image


def parse_scene_id(value: object) -> str:
    scene_id = parse_name(value, "scene_id")
    if (
        scene_id.startswith(".")
        or any(character in scene_id for character in "/\\")
        or len(scene_id.encode()) > 250
    ):
        raise BadValue(f"scene_id {shown(scene_id)} cannot be the name of a folder of rollouts")
    return scene_id


def parse_track(value: object) -> Track:
    try:
        return Track(keyword(value))
    except ValueError:
        raise BadValue(f"split must be calibration or coverage, not {shown(value)}") from None


def parse_text(record: dict[str, Any], key: str) -> str:
    value = record.get(key) or ""
    if not isinstance(value, str):
        raise BadValue(f"{key} must be text, not {shown(value)}")
    return value.strip()


def parse_image(record: dict[str, Any], folder: Path) -> Path:
    image = file_inside(folder, record.get("source_image_path"), "source_image_path")
    check_image(image)
    return image


def parse_prompt(record: dict[str, Any], folder: Path) -> str:
    if prompt := parse_text(record, "prompt") or parse_text(record, "generation_prompt"):
        return prompt
    for key in ("prompt_path", "generation_prompt_path"):
        if record.get(key):
            prompt = read_text(file_inside(folder, record[key], key), MOST_DOCUMENT_BYTES).strip()
            if "\0" in prompt:
                raise BadValue(f"the file at {key} holds a NUL byte; save it as UTF-8 text")
            if prompt:
                return prompt
    return ""


def parse_labels(value: object) -> tuple[str, ...]:
    if not isinstance(value, list) or not 1 <= len(value) <= MOST_LABELS:
        raise BadValue(f"outcome_labels must be a list of 1 to {MOST_LABELS:,} labels, not {shown(value)}")
    labels = tuple(parse_name(label, "a label") for label in value)
    if doubled := [label for label, times in Counter(labels).items() if times > 1]:
        raise BadValue(f"outcome_labels has {listed(doubled)} twice")
    if reserved := [label for label in labels if label in NO_OUTCOME]:
        raise BadValue(f"{listed(reserved)} means no outcome in every scene; take it out of outcome_labels")
    return labels


def parse_reference(value: object, labels: tuple[str, ...]) -> tuple[float, ...]:
    if not isinstance(value, dict):
        raise BadValue("a calibration scene needs a reference_distribution, from label to probability")
    shares = {}
    for key, given in value.items():
        label, share = parse_name(key, "a label"), parse_number(given)
        if label not in labels:
            raise BadValue(f"reference_distribution has {shown(label)}, which outcome_labels lacks")
        if share is None or not 0 <= share <= 1:
            raise BadValue(f"the probability of {label} must be a number from 0 to 1, not {shown(given)}")
        shares[label] = share
    total = math.fsum(shares.values())
    if abs(total - 1) > ROUNDING:
        raise BadValue(f"reference_distribution sums to {total:.6g}, not to 1")
    # A sum that is off by no more than float error is left as it is, to score as the released evaluator does.
    scale = total if abs(total - 1) > 1e-6 else 1
    return tuple(shares.get(label, 0) / scale for label in labels)
