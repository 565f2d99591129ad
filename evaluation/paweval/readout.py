"""Reading an answer out of the judge's reply. What is unclear is a failure, never a guess or "no outcome"."""

import re
from dataclasses import dataclass
from typing import Any

from evaluation.answers import NO_OUTCOME, OUT_OF_SCHEMA, UNREADABLE
from evaluation.benchmark import Scene
from evaluation.paweval.parsing import json_objects, keyword, malformed, names, sentence
from evaluation.vlm.failures import CallFailed

KEYS = {"outcome_label", "outcome_in_schema", "outcome_readable"}
IN_SCHEMA = "IN_SCHEMA"
NO_OUTCOME_BY_STATUS = {"UNREADABLE": UNREADABLE, "NOT_READABLE": UNREADABLE, "OUT_OF_SCHEMA": OUT_OF_SCHEMA}


@dataclass(frozen=True)
class Readout:
    answer: str
    observed_result: str = ""
    failure_axes: tuple[str, ...] = ()

    def document(self, scene: Scene) -> dict[str, Any]:
        """As a row's `outcome_readout`."""
        has_outcome = self.answer not in NO_OUTCOME
        return {
            "scene_id": scene.scene_id,
            "outcome_readable": self.answer != UNREADABLE,
            "outcome_in_schema": IN_SCHEMA if has_outcome else self.answer.upper(),
            "outcome_label": self.answer if has_outcome else None,
            "observed_result": self.observed_result,
            "failure_axes": list(self.failure_axes),
        }


def read_readout(text: str, scene: Scene) -> Readout:
    """Raises `CallFailed` unless the reply gives exactly one answer."""
    replies = [found for found in json_objects(text) if KEYS & found.keys()]
    if not replies:
        if answer := match_answer(re.sub(r"\A```\w*\n|\n```\Z", "", text), scene):
            return Readout(answer)
        raise malformed("is neither the JSON that was asked for nor one of the answers alone")
    answers = {stated_answer(reply, scene) for reply in replies}
    if len(answers) > 1:
        raise contradictory()
    last = replies[-1]
    return Readout(
        answers.pop(), sentence(last.get("observed_result")), tuple(names(last.get("failure_axes")))
    )


def stated_answer(reply: dict[str, Any], scene: Scene) -> str:
    label, status = reply.get("outcome_label"), keyword(reply.get("outcome_in_schema"))
    if status not in (*NO_OUTCOME_BY_STATUS, IN_SCHEMA, "TRUE", "FALSE", "NONE"):
        raise malformed("has an unknown `outcome_in_schema`")
    unreadable = keyword(reply.get("outcome_readable")) == "FALSE"
    no_outcome = NO_OUTCOME_BY_STATUS.get(status) or (UNREADABLE if unreadable else None)
    if no_outcome and status in (IN_SCHEMA, "TRUE"):
        raise contradictory()
    if label is None or label == "":
        if no_outcome:
            return no_outcome
        raise malformed("has no label, and does not say why")
    answer = match_answer(str(label).lower() if isinstance(label, bool) else str(label), scene)
    if answer is None:
        # Models spell "no label" in words, and name what they saw when it is out of schema.
        if no_outcome == OUT_OF_SCHEMA or (no_outcome and keyword(label) in ("NULL", "NONE", "N/A")):
            return no_outcome
        raise CallFailed("unknown_label", "The reply's label is not one of the scene's.")
    if answer not in NO_OUTCOME and (no_outcome or status == "FALSE"):
        raise contradictory()
    return answer


def contradictory() -> CallFailed:
    return CallFailed("contradictory_reply", "The reply gives more than one answer.")


def match_answer(text: str, scene: Scene) -> str | None:
    """The answer that the whole text spells: `Heads.` is heads, and `not heads` is nothing."""
    spellings = {**scene.outcome_rubric.aliases, **{answer: answer for answer in scene.answers}}
    if text in spellings:
        return spellings[text]
    matches = {answer for spelling, answer in spellings.items() if loosely(spelling) == loosely(text) != ""}
    return matches.pop() if len(matches) == 1 else None


def loosely(text: str) -> str:
    bare = text.lstrip("\"'`* \n").rstrip("\"'`*.! \n")
    return re.sub(r"[\s_-]+", "_", bare).casefold()
