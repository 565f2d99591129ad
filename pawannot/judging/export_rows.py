"""Writing a judge's verdicts as `rows.jsonl`."""

from collections.abc import Iterator
from itertools import islice

from evaluation.formats.jsonl import json_line
from evaluation.formats.rows import Row
from pawannot.catalog.models import Benchmark
from pawannot.judging.models import Judge

LINES_PER_BLOCK = 1000


def row_lines(judge: Judge, benchmark: Benchmark) -> Iterator[str]:
    """The file in blocks of whole lines. A rollout that has not been judged has no line."""
    verdicts = judge.verdicts.filter(rollout__run__benchmark=benchmark).order_by("rollout_id")
    slot = ("rollout__run__name", "rollout__scene__name", "rollout__scene__track", "rollout__repeat_index")
    replies = ("outcome_readout", "trustworthiness_audit", "provenance")
    rows = verdicts.values_list(*slot, "answer", "failure_code", *replies).iterator(LINES_PER_BLOCK)
    while block := list(islice(rows, LINES_PER_BLOCK)):
        lines = []
        for *fields, provenance in block:
            row = Row(*fields)
            extra = {"provenance": provenance, "notice": benchmark.notice}
            row.extra = {key: value for key, value in extra.items() if value}
            lines.append(json_line(row.to_json()))
        yield "".join(lines)
