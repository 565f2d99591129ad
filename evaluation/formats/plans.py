"""A plan: what the generator is told for each rollout, one JSON object a line."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from evaluation.benchmark import Benchmark
from evaluation.formats.drafts import draft_of
from evaluation.formats.jsonl import json_line, read_jsonl
from evaluation.formats.slots import Vocabularies
from evaluation.formats.text import bad_file
from evaluation.formats.values import BadValue, parse_index
from evaluation.phrases import shown
from evaluation.problems import BadInput, Problem


@dataclass(frozen=True)
class PlanLine:
    scene_id: str
    repeat_index: int
    prompt: str
    # The label that the prompt asks for, if any. Like the prompt, it is kept from judges and annotators.
    target: str | None = None


def read_plan(path: Path | str, benchmark: Benchmark) -> list[PlanLine]:
    """One line a rollout. Raises `BadInput` with every problem."""
    path, vocabularies = Path(path), Vocabularies(benchmark)
    problems: list[Problem] = []
    lines: dict[tuple[str, int], tuple[int, PlanLine]] = {}
    for number, record in read_jsonl(path, problems):
        try:
            line = parse_line(record, vocabularies)
            first_number, first = lines.setdefault((line.scene_id, line.repeat_index), (number, line))
            if first != line:
                raise BadValue(f"line {first_number} has another prompt or target for the same rollout")
        except BadValue as error:
            problems.append(Problem(path, number, str(error)))
    if problems:
        raise BadInput(problems)
    if not lines:
        raise bad_file(path, "the plan is empty; write one with `pawannot plan`")
    return [line for _, line in lines.values()]


def parse_line(record: dict[str, Any], vocabularies: Vocabularies) -> PlanLine:
    scene = vocabularies.scene(record.get("scene_id"))
    repeat_index = parse_index(record.get("repeat_index"))
    prompt, target = record.get("prompt"), record.get("target")
    if not isinstance(prompt, str):
        raise BadValue("prompt is missing" if prompt is None else f"prompt must be text, not {shown(prompt)}")
    label = None if target in (None, "") else vocabularies.answer(scene, target, "target")
    if label is not None and label not in scene.labels:
        raise BadValue(f"target {shown(target)} is no outcome; give one of the scene's labels, or null")
    return PlanLine(scene.scene_id, repeat_index, prompt, label)


def write_plan(path: Path | str, lines: Iterable[PlanLine]) -> None:
    with draft_of(Path(path)) as draft:
        draft.write_text("".join(json_line(asdict(line)) for line in lines), encoding="utf-8")
