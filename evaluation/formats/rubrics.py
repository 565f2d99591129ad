"""Rubric files: `outcome/<scene_id>.yaml` and `trustworthiness/<scene_id>.yaml`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from evaluation.answers import OUT_OF_SCHEMA
from evaluation.benchmark import Rubric, Scene
from evaluation.formats.text import bad_file
from evaluation.formats.values import Spellings, folded
from evaluation.formats.yaml_text import Value, read_yaml
from evaluation.phrases import listed, shown
from evaluation.problems import Problem

OUTCOME, AUDIT = "outcome", "trustworthiness"
# Every other key, whatever it is called, holds instructions.
NOT_INSTRUCTIONS = {
    "schema_version",
    "axis",
    "scene_id",
    "track",
    "title",
    "title_en",
    "outcome_question",
    "canonical_labels",
    "label_aliases",
}


@dataclass(frozen=True)
class RubricFile:
    path: Path
    fields: dict[str, Value]

    def text(self, key: str) -> str:
        return " ".join(rules(self.fields.get(key, "")))

    def sections(self) -> tuple[tuple[str, tuple[str, ...]], ...]:
        found = [
            (key, tuple(rules(value))) for key, value in self.fields.items() if key not in NOT_INSTRUCTIONS
        ]
        return tuple((key.replace("_", " ").capitalize(), lines) for key, lines in found if lines)


def with_default_rubrics(scene: Scene) -> Scene:
    outcome = (
        ("Readout policy", (f"The action: {scene.action}", "Read the first clear result after the action.")),
        ("Unreadable rules", ("The action never happens, or its result is hidden, blurred or cut off.",)),
        ("Out of schema rules", (f"The result is plain to see, but is none of: {', '.join(scene.labels)}.",)),
    )
    audit = (
        ("Scene grounding", ("The opening frames must match the source image.",)),
        ("Action execution", (f"This action must be seen to happen, once: {scene.action}",)),
        ("Object continuity", ("Nothing may vanish, double, jump or turn into something else.",)),
        ("Physical process", ("Motion and contact must be physically possible.",)),
    )
    return replace(
        scene,
        outcome_rubric=Rubric("Which outcome follows the action?", outcome),
        audit_rubric=Rubric("", audit),
    )


def with_rubric(scene: Scene, path: Path, axis: str, warnings: list[Problem]) -> Scene:
    file = RubricFile(path, read_yaml(path))
    for key, expected in (("scene_id", scene.scene_id), ("axis", axis)):
        if folded(file.text(key)) not in ("", folded(expected)):
            raise bad_file(path, f"{key} is {shown(file.text(key))}, but the file's place says {expected}")
    if axis == AUDIT:
        return replace(scene, audit_rubric=Rubric("", file.sections()))
    question = file.text("outcome_question") or scene.outcome_rubric.question
    return replace(
        scene,
        title=file.text("title_en") or file.text("title") or scene.title,
        outcome_rubric=Rubric(question, file.sections(), aliases(scene, file, warnings)),
    )


def aliases(scene: Scene, file: RubricFile, warnings: list[Problem]) -> dict[str, str]:
    """The package's labels rule: whatever else the rubric calls a label counts as out of schema."""
    labels = list(rules(file.fields.get("canonical_labels", "")))
    pairs = [(label, label) for label in labels]
    given = file.fields.get("label_aliases") or {}
    if not isinstance(given, dict):
        raise bad_file(file.path, "label_aliases must map each alias to its label, or each label to a list")
    for key, value in given.items():
        is_label_first = isinstance(value, list) or (key in scene.answers and value not in scene.answers)
        pairs += [(other, key) if is_label_first else (key, other) for other in rules(value)]
    answers = Spellings(scene.answers)
    if lacking := dict.fromkeys(label for _, label in pairs if answers.find(label) is None):
        message = f"the package has no label {listed(lacking)} for this scene; it counts as {OUT_OF_SCHEMA}"
        warnings.append(Problem(file.path, None, message))
    return {
        alias: answers.find(label) or OUT_OF_SCHEMA for alias, label in pairs if alias not in scene.answers
    }


def rules(value: Value) -> Iterator[str]:
    if isinstance(value, dict):
        for key, part in value.items():
            if lines := list(rules(part)):
                yield f"{key}: {'; '.join(lines)}"
    elif isinstance(value, list):
        for part in value:
            yield from rules(part)
    elif value:
        yield value
