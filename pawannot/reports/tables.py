"""From the database to tidy tables."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from django.db.models import QuerySet

from evaluation.cells import Runs
from pawannot.catalog.models import Benchmark
from pawannot.judging.models import Judge, Verdict

# What a row that points at a rollout is asked for, ahead of its own fields.
ROLLOUT_FIELDS = ("rollout_id", "rollout__run_id", "rollout__scene_id", "rollout__repeat_index")
ROWS_PER_FETCH = 10_000


def declared_runs(benchmark: Benchmark) -> Runs:
    return dict(benchmark.runs.values_list("name", "declared_scenes"))


def verdict_table(judge: Judge | None, benchmark: Benchmark) -> pd.DataFrame:
    """One row a verdict: `rollout_id`, the rollout's key, `answer`, `failure_code` and `trust`."""
    fields = ["answer", "failure_code", "trust"]
    verdicts = Verdict.objects.filter(judge=judge, rollout__run__benchmark=benchmark)
    return rollout_table(benchmark, verdicts.values_list(*ROLLOUT_FIELDS, *fields) if judge else [], fields)


def rollout_table(benchmark: Benchmark, rows: Iterable[tuple[Any, ...]], fields: list[str]) -> pd.DataFrame:
    """Rows of ROLLOUT_FIELDS and then `fields`. Text becomes categories, and empty text is missing."""
    rows = list(rows)
    ids, runs, scenes, indices, *others = zip(*rows, strict=True) if rows else [()] * (4 + len(fields))
    columns = {
        "rollout_id": np.array(ids, np.int64),
        "run": _named(runs, dict(benchmark.runs.values_list("id", "name"))),
        "scene_id": _named(scenes, dict(benchmark.scenes.values_list("id", "name"))),
        "repeat_index": np.array(indices, np.int64),
    }
    for field, values in zip(fields, others, strict=True):
        columns[field] = np.array(values, np.int64) if field.endswith("id") else text_column(values)
    return pd.DataFrame(columns)


def read_columns(rows: QuerySet[Any], **types: type) -> pd.DataFrame:
    """Straight into arrays. A list of millions of tuples would keep the garbage collector busy."""
    return pd.DataFrame(np.fromiter(rows.values_list(*types).iterator(ROWS_PER_FETCH), list(types.items())))


def text_column(values: Iterable[str]) -> "pd.Categorical[str]":
    codes, distinct = pd.factorize(np.array(values, object))
    column = pd.Categorical.from_codes(codes, pd.Index(distinct, dtype=str))
    return column.remove_categories("") if "" in distinct else column


def _named(ids: tuple[int, ...], names: dict[int, str]) -> "pd.Categorical[str]":
    codes = pd.Index(list(names), dtype=np.int64).get_indexer(pd.Index(np.array(ids, np.int64)))
    return pd.Categorical.from_codes(codes, pd.Index(list(names.values()), dtype=object))
