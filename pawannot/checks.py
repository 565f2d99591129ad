"""Checks on single values that people type, whichever interface they come through."""

from collections.abc import Sequence

from evaluation.answers import NO_OUTCOME
from evaluation.problems import Refusal

# That both databases hold in an integer column.
LARGEST_INTEGER = 2**31 - 1
LONGEST_NAME = 150


def name_problem(name: str) -> str | None:
    """Why a person or a study cannot be called this, if they cannot."""
    if not name.strip():
        return "a name cannot be empty"
    if len(name) > LONGEST_NAME:
        return f"a name has at most {LONGEST_NAME} characters"
    if not name.isprintable() or name != name.strip():
        return f"the name {name!r} has a control character, or a space at one end"
    return None


def check_name(name: str) -> None:
    if problem := name_problem(name):
        raise Refusal(f"Choose another name: {problem}.")


def check_range(what: str, value: int | None, low: int, high: int = LARGEST_INTEGER) -> None:
    if value is not None and not low <= value <= high:
        raise Refusal(f"{what} must be between {low} and {high:,}, not {value}.")


def check_answer(answer: str, labels: Sequence[str]) -> None:
    if answer not in (answers := [*labels, *NO_OUTCOME]):
        raise Refusal(f"The answer must be one of {', '.join(answers)}.")
