"""Tidy tables as integers, so that counting is one NumPy call."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from evaluation.answers import NO_OUTCOME, ROLLOUT_KEY
from evaluation.benchmark import Benchmark
from evaluation.formats.slots import slot_name
from evaluation.problems import Refusal

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

# A label's code is its position in the scene's vocabulary. Both no-outcome answers share one code, which
# also indexes the last column of a table of counts.
NO_OUTCOME_CODE = -1
NO_ANSWER_CODE = -2
_FOREIGN_CODE = -3


def positions(column: "pd.Series[str]", names: Sequence[str]) -> Integers:
    """Where each value stands in `names`, or -1."""
    codes, distinct = pd.factorize(column, use_na_sentinel=False)
    place = {name: position for position, name in enumerate(names)}
    return np.array([place.get(name, -1) for name in distinct], np.int64)[codes]


def scene_codes(benchmark: Benchmark, table: pd.DataFrame) -> Integers:
    """Each row's scene, by its position in the benchmark."""
    codes = positions(table["scene_id"], list(benchmark.scenes))
    if (codes < 0).any():
        raise Refusal(f"{benchmark.name} has no scene {table['scene_id'].iloc[codes.argmin()]!r}.")
    return codes


def answer_codes(benchmark: Benchmark, table: pd.DataFrame) -> Integers:
    """Each row's answer as a code. A missing or empty answer is NO_ANSWER_CODE."""
    answers, distinct = pd.factorize(table["answer"])
    shared = {"": NO_ANSWER_CODE} | dict.fromkeys(NO_OUTCOME, NO_OUTCOME_CODE)
    spellings = [*distinct, ""]  # pandas codes a missing value as -1, the last of these
    lookup = np.empty((len(benchmark.scenes), len(spellings)), np.int64)
    for row, scene in zip(lookup, benchmark.scenes.values(), strict=True):
        known = shared | {label: code for code, label in enumerate(scene.labels)}
        row[:] = [known.get(spelling, _FOREIGN_CODE) for spelling in spellings]
    codes = lookup[scene_codes(benchmark, table), answers]
    if (codes == _FOREIGN_CODE).any():
        first = table.iloc[int(codes.argmin())]
        raise Refusal(f"{first['answer']!r} is not an answer of scene {first['scene_id']}.")
    return codes


def rollout_codes(benchmark: Benchmark, *tables: pd.DataFrame) -> list[Integers]:
    """For each table, one number a row that is equal where the rollout is. They sort by run, scene, index."""
    runs = sorted({run for table in tables for run in table["run"].unique()})
    indices = [table["repeat_index"].to_numpy(np.int64) for table in tables]
    span = max(int(index.max(initial=0)) for index in indices) + 1
    return [
        (positions(table["run"], runs) * len(benchmark.scenes) + scene_codes(benchmark, table)) * span + index
        for table, index in zip(tables, indices, strict=True)
    ]


def matching_rows(benchmark: Benchmark, rollouts: pd.DataFrame, table: pd.DataFrame) -> Integers:
    """For each of `rollouts`, the position of its one row in `table`, or -1."""
    wanted, held = rollout_codes(benchmark, rollouts, table)
    return np.asarray(distinct_rollouts(held, table).get_indexer(pd.Index(wanted)), np.int64)


def distinct_rollouts(codes: Integers, table: pd.DataFrame) -> "pd.Index[int]":
    index = pd.Index(codes)
    if not index.is_unique:
        twice = table.iloc[int(index.duplicated().argmax())]
        raise Refusal(f"The table holds more than one row for the rollout {slot_name(*twice[ROLLOUT_KEY])}.")
    return index


def codes_for(benchmark: Benchmark, rollouts: pd.DataFrame, verdicts: pd.DataFrame) -> Integers:
    """The code of each rollout's verdict. One that `verdicts` lacks has NO_ANSWER_CODE."""
    codes = np.append(answer_codes(benchmark, verdicts), NO_ANSWER_CODE)
    return codes[matching_rows(benchmark, rollouts, verdicts)]


def count_answers(benchmark: Benchmark, groups: Integers, group_count: int, codes: Integers) -> Integers:
    """One row a group: a column for each label's position, and a last one for no outcome."""
    width = max((len(scene.labels) for scene in benchmark.scenes.values()), default=0) + 1
    counted = (codes != NO_ANSWER_CODE) & (groups >= 0)
    places = groups[counted] * width + codes[counted] % width
    return np.bincount(places, minlength=group_count * width).reshape(group_count, width)


def within_budget(benchmark: Benchmark, table: pd.DataFrame) -> pd.DataFrame:
    """Rollouts from index K up count for the budget curve alone."""
    counted = table["repeat_index"].to_numpy(np.int64) < benchmark.rollouts
    return table if counted.all() else table[counted]
