"""Errors that are the user's to fix. Every interface shows them as they are, with no traceback."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

MOST_PROBLEMS_SHOWN = 200


class Refusal(Exception):
    """Nothing was done. The message names the cause and the fix."""


class Conflict(Refusal):
    """The request is well formed, but what is already stored rules it out."""


@dataclass(frozen=True)
class Problem:
    """One thing wrong in one of the user's files."""

    file: Path | str
    line: int | None
    message: str

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}:{self.line}"
        return f"{place}: {self.message}"


class BadInput(Refusal):
    """Every problem of an input at once, so that one round of edits fixes it."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__(problems)
        self.problems = list(problems)

    def __str__(self) -> str:
        lines = [str(problem) for problem in self.problems[:MOST_PROBLEMS_SHOWN]]
        if hidden := len(self.problems) - len(lines):
            lines.append(f"... and {hidden:,} more problems")
        return "\n".join(lines)
