"""`votes.csv`: one vote a line."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from evaluation.benchmark import Benchmark
from evaluation.formats.slots import Vocabularies, slot_name
from evaluation.formats.tables import read_cells
from evaluation.formats.text import bad_file
from evaluation.formats.values import BadValue, Spellings, folded, parse_index, parse_name
from evaluation.problems import Problem

COLUMNS = ["model", "scene_id", "repeat_index", "annotator", "answer"]
OTHER_HEADINGS = {"run": "model", "model_or_lane": "model", "scene": "scene_id"}

# By annotator, in the file's order: their answer and its line.
Ballots = dict[str, tuple[str, int]]


@dataclass
class VoteFile:
    path: Path
    # By run, scene id and repeat index.
    panels: dict[tuple[str, str, int], Ballots]
    # The first line of each annotator.
    annotators: dict[str, int]
    # What is wrong with the lines that are not in `panels`.
    problems: list[Problem]

    def refuse(self, line: int, message: str) -> None:
        self.problems.append(Problem(self.path, line, message))


def read_votes(path: Path, benchmark: Benchmark, known_runs: Iterable[str] = ()) -> VoteFile:
    """A line that repeats another counts once. One that contradicts another is a problem."""
    table = read_cells(path, COLUMNS, aliases=OTHER_HEADINGS)
    if not table.rows and not table.problems:
        raise bad_file(path, "there are no votes below the header")
    votes = VoteFile(path, {}, {}, table.problems)
    vocabularies = Vocabularies(benchmark)

    runs = Spellings(known_runs)
    new_runs: dict[str, str] = {}

    @cache
    def run_of(text: str) -> str:
        name = parse_name(text, "model")
        if known := runs.find(name):
            return known
        if (other := new_runs.setdefault(folded(name), name)) != name:
            raise BadValue(f"the models {name} and {other} differ only in letter case; spell them one way")
        return name

    @cache
    def slot_of(run: str, scene_id: str, index: str) -> tuple[str, str, int]:
        return run_of(run), vocabularies.scene(scene_id).scene_id, parse_index(index)

    @cache
    def answer_of(scene_id: str, text: str) -> str:
        return vocabularies.answer(benchmark.scenes[scene_id], text)

    @cache
    def annotator_of(text: str) -> str:
        # As the login form does with what is typed, so that one person is never two.
        return unicodedata.normalize("NFKC", parse_name(text, "annotator"))

    for line, (run, scene_id, index, name, text) in table.rows:
        try:
            slot = slot_of(run, scene_id, index)
            annotator, answer = annotator_of(name), answer_of(slot[1], text)
        except BadValue as error:
            votes.refuse(line, str(error))
            continue
        votes.annotators.setdefault(annotator, line)
        first, first_line = votes.panels.setdefault(slot, {}).setdefault(annotator, (answer, line))
        if first != answer:
            where = f"on {slot_name(*slot)} here, but {first} on line {first_line}"
            votes.refuse(line, f"{annotator} answers {answer} {where}; keep one of the two")
    return votes
