"""What the judge is told. It is blind: never a run's name, a generation prompt or a reference."""

import hashlib
import json
import re
from dataclasses import dataclass, replace
from pathlib import Path

from evaluation.benchmark import Rubric, Scene
from evaluation.problems import Refusal

PLACEHOLDER = re.compile(r"\{\{\s*(\w+)\s*\}\}")
PLACEHOLDERS = ("action", "question", "labels", "rules")

SOURCE_CAPTION = "Source image, before the action:"
FRAME_CAPTION = "Frame at {seconds:.2f} s:"

# The keys are described and not shown, since a weak model would copy an example, label and all.
READOUT_FORMAT = """\
Reply with one JSON object and nothing else. Its keys:
- "observed_result": one sentence on what happens.
- "outcome_readable": true if the result can be made out, or else false.
- "outcome_in_schema": "IN_SCHEMA" if the result is one of the labels, "OUT_OF_SCHEMA" if it is clear \
but is none of them, "UNREADABLE" if it cannot be made out.
- "outcome_label": exactly one of {{labels}} if IN_SCHEMA, or else null.
- "failure_axes": a list of short names for whatever hindered the reading, empty if nothing did."""

READOUT = f"""\
The frames above come, in order, from a video that starts at the source image. Report the outcome that \
they show. Go by what is visible, not by what is likely, and do not guess.

Action: {{{{action}}}}
Question: {{{{question}}}}
Labels: {{{{labels}}}}

{{{{rules}}}}

{READOUT_FORMAT}"""

AUDIT = """\
The frames above come, in order, from a video that starts at the source image. Judge whether it is a \
faithful and physically coherent record of the action. Which outcome it ends in does not matter.

Action: {{action}}

{{rules}}

Reply with one JSON object and nothing else. Four of its keys each hold an object with a "reason" of one \
sentence and a "status" of "PASS", "FAIL", "UNCLEAR" or "NOT_APPLICABLE":
- "scene_grounding": the opening frames match the source image.
- "action_execution": the action is carried out as stated. This object also has "target_hit", \
"object_acquired" and "action_spec_followed", each "YES", "NO", "UNCLEAR" or "NOT_APPLICABLE".
- "object_continuity": no object vanishes, doubles, jumps or turns into another.
- "physical_process": the motion could happen in the real world.
Its other two keys:
- "failure_axes": a list of short names for the faults that you saw, empty if none.
- "status": "TRUSTED" if nothing is wrong, "QUESTIONABLE" for minor faults, "UNTRUSTED" for a serious \
one, "UNCERTAIN" if the frames do not tell."""


@dataclass(frozen=True)
class Reminder:
    """Ends a new attempt, since at temperature 0 the same request would get the same unusable reply."""

    text: str
    asks_for_json: bool = True


READOUT_REMINDERS = (
    Reminder('Reply with the JSON object alone. "outcome_label" is null or exactly one of {{labels}}.'),
    Reminder(
        "Do not write JSON this time. {{question}} Answer with one of these and no other words: "
        "{{labels}}, or else unreadable or out_of_schema.",
        asks_for_json=False,
    ),
)
AUDIT_REMINDERS = (
    Reminder("Reply with the JSON object alone, with all six keys and only the listed values."),
)


@dataclass(frozen=True)
class Prompts:
    readout: str = READOUT
    audit: str = AUDIT

    @property
    def digest(self) -> str:
        return hashlib.sha256(json.dumps([self.readout, self.audit]).encode()).hexdigest()


def read_prompt(path: Path) -> str:
    try:
        template = path.read_text(encoding="utf-8-sig").strip()
    except UnicodeDecodeError:
        template = "\0"
    if "\0" in template:
        raise Refusal(f"{path} is not UTF-8 text. Save it as UTF-8.")
    if not template:
        raise Refusal(f"{path} is empty.")
    if unknown := sorted(set(PLACEHOLDER.findall(template)) - set(PLACEHOLDERS)):
        known = ", ".join(f"{{{{{name}}}}}" for name in PLACEHOLDERS)
        raise Refusal(f"{path} has the unknown placeholder {{{{{unknown[0]}}}}}. A prompt may use {known}.")
    return template


def fill(template: str, scene: Scene, rubric: Rubric) -> str:
    """In one pass, so that a scene's own text is never taken for a placeholder."""
    values = {
        "action": scene.action,
        "question": scene.outcome_rubric.question,
        "labels": ", ".join(json.dumps(label, ensure_ascii=False) for label in scene.labels),
        "rules": "\n\n".join(
            "\n".join([f"{heading}:", *(f"- {rule}" for rule in rules)]) for heading, rules in rubric.sections
        ),
    }
    return re.sub(r"\n{3,}", "\n\n", PLACEHOLDER.sub(lambda found: values[found[1]], template))


def readout_reminders(scene: Scene) -> list[Reminder]:
    return [replace(each, text=fill(each.text, scene, scene.outcome_rubric)) for each in READOUT_REMINDERS]
