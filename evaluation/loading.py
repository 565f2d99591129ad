"""The released files as a benchmark and tidy tables, for notebooks. A bad file raises `BadInput`."""

import warnings
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from evaluation.answers import ROLLOUT_KEY
from evaluation.benchmark import Benchmark
from evaluation.formats.package import read_package
from evaluation.formats.rows import read_rows, verdict_table
from evaluation.formats.votes import read_votes
from evaluation.problems import BadInput


def load_benchmark(folder: Path | str, rubrics: Path | str | None = None) -> Benchmark:
    package = read_package(folder, rubrics)
    for problem in package.warnings:
        warnings.warn(str(problem), stacklevel=2)
    return package.benchmark


def load_verdicts(paths: Path | str | Iterable[Path | str], benchmark: Benchmark) -> pd.DataFrame:
    """One rows.jsonl file, or several."""
    return verdict_table(read_rows([paths] if isinstance(paths, Path | str) else paths, benchmark))


def load_votes(path: Path | str, benchmark: Benchmark) -> pd.DataFrame:
    """A votes.csv file, or the same table in a workbook."""
    votes = read_votes(Path(path), benchmark)
    if votes.problems:
        raise BadInput(votes.problems)
    rows = [
        (*slot, annotator, answer)
        for slot, ballots in votes.panels.items()
        for annotator, (answer, _) in ballots.items()
    ]
    return pd.DataFrame(rows, columns=[*ROLLOUT_KEY, "annotator", "answer"])
