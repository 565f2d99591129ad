"""What a VLM is asked about a scene's future. It is never told the labels or the reference."""

from collections.abc import Callable
from dataclasses import dataclass

from evaluation.benchmark import Scene
from evaluation.paweval.parsing import json_objects, malformed, sentence
from evaluation.paweval.prompts import READOUT_FORMAT, Reminder, fill

FUTURE_PROMPT = """\
The image shows a scene just before this action: {action}

What happens this time? Describe one specific way in which it plays out, through to its final result, in \
two or three sentences. Do not list alternatives or give probabilities."""

PE_PROMPT = """\
The image is the first frame of a video of this action: {action}
A video generator would be given this prompt: {prompt}

Choose one specific way in which the action plays out this time, and rewrite the prompt so that the video \
shows it. Reply with one JSON object and nothing else. Its keys:
- "future": a sentence or two on what happens and on the final result, with no alternatives.
- "prompt": the new prompt. It keeps the scene, the action and the camera, and states that result."""

MAPPING_PROMPT = """\
Above is a written prediction of how an action plays out. There is no video: wherever the rules speak of \
what is visible, go by what the prediction states. Report the outcome that it commits to, not the one that \
you find likely. If it gives several outcomes or none, the result cannot be made out.

Action: {{action}}
Question: {{question}}
Labels: {{labels}}

{{rules}}

"""


@dataclass(frozen=True)
class Question:
    template: str
    # From a reply to its `future` and whatever else was asked for.
    read: Callable[[str], dict[str, str]]
    wants_json: bool = False
    reminders: tuple[Reminder, ...] = ()

    def text(self, scene: Scene) -> str:
        return self.template.format(action=scene.action, prompt=scene.prompt)


def read_future(text: str) -> dict[str, str]:
    return {"future": sentence(text)}


def read_choice(text: str) -> dict[str, str]:
    keys = ("future", "prompt")
    choices = [
        {key: sentence(found[key]).strip() for key in keys}
        for found in json_objects(text)
        if all(isinstance(found.get(key), str) and found[key].strip() for key in keys)
    ]
    if len(choices) != 1:
        raise malformed("is not one JSON object with a `future` and a `prompt`")
    return choices[0]


def mapping_prompt(scene: Scene, future: str) -> str:
    instructions = fill(MAPPING_PROMPT + READOUT_FORMAT, scene, scene.outcome_rubric)
    return f"<prediction>\n{future}\n</prediction>\n\n{instructions}"


FUTURE = Question(FUTURE_PROMPT, read_future)
PE_CHOICE = Question(
    PE_PROMPT,
    read_choice,
    wants_json=True,
    reminders=(Reminder('Reply with the JSON object alone, with text under both "future" and "prompt".'),),
)
