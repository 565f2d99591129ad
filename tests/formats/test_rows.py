import json

import pytest

from evaluation.formats.package import read_package
from evaluation.formats.rows import read_rows, verdict_table
from tests.support.packages import (
    assert_problems,
    failed_row,
    problems_of,
    row,
    write,
    write_jsonl,
    write_package,
)


@pytest.fixture
def benchmark(tmp_path):
    return read_package(write_package(tmp_path / "package")).benchmark


def test_rows_give_a_tidy_table_and_are_written_as_they_were_read(tmp_path, benchmark):
    records = [
        row(0, trustworthiness_audit={"status": "UNTRUSTED"}, provenance={"model": "some-vlm"}),
        row(1, None),
        row(2, None, outcome_readout={"outcome_in_schema": "OUT_OF_SCHEMA"}),
        failed_row(3),
    ]
    rows = read_rows([write_jsonl(tmp_path / "rows.jsonl", records)], benchmark)
    assert verdict_table(rows).fillna("")[["answer", "failure_code", "trust"]].to_numpy().tolist() == [
        ["heads", "", "UNTRUSTED"],
        ["unreadable", "", ""],
        ["out_of_schema", "", ""],
        ["", "missing_video", ""],
    ]
    for n, (read, record) in enumerate(zip(rows, records, strict=True)):
        sample = f"generator-a::coin::r00{n}"
        assert read.to_json() == {"sample_id": f"{sample}::repeat={n}", "source_sample_id": sample, **record}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_rows_read_the_same_after_pandas_and_windows(tmp_path, benchmark, encoding):
    records = [
        row(0.0, failure_code=float("nan"), track="Calibration"),
        row("r001", None, outcome_label=None),
    ]
    content = "\r\n\r\n".join(map(json.dumps, records)).encode(encoding)
    rows = read_rows([write(tmp_path / "rows.jsonl", content)], benchmark)
    assert [(read.repeat_index, read.answer) for read in rows] == [(0, "heads"), (1, "unreadable")]


def test_an_answer_wins_over_a_failed_attempt_in_either_order(tmp_path, benchmark):
    path = write_jsonl(tmp_path / "rows.jsonl", [failed_row(0), row(0), row(1), failed_row(1), row(1)])
    assert [read.answer for read in read_rows([path], benchmark)] == ["heads", "heads"]


def test_every_bad_line_is_reported(tmp_path, benchmark):
    lines = {
        json.dumps(row(0, "tails")): "but heads at",
        json.dumps(row(1, "edge")): "none of scene coin's: heads, tails",
        json.dumps(row(1, scene_id="die")): "no scene 'die'",
        json.dumps(row(1, track="coverage")): "is on calibration",
        json.dumps(row(1, observation="null_observation")): "has no outcome_label",
        json.dumps(row(1, None, observation="infrastructure_failure")): "failure_code is missing",
        json.dumps(row(1, observation=["outcome"])): "observation must be",
        json.dumps(row(10**30)): "repeat_index",
        json.dumps(row(1, model_or_lane="x" * 201)): "the limit is 200",
        json.dumps(row(1, outcome_readout={"observed_result": "a\0"})): "NUL byte",
        json.dumps(row(1, outcome_readout={"\ud800": 1})): "half of a character",
        json.dumps(row(1, outcome_readout="heads")): "must be a JSON object",
        '{"a": 1, "a": 2}': "appears twice",
        '{"a": ' + "9" * 5000 + "}": "thousands of digits",
        '{"a": ' + "[" * 60 + "]" * 60 + "}": "nested",
        '{"a": ' + "[" * 100_000: "nested",
        "7": "expected a JSON object",
        '{"scene_id": "co': "not valid JSON",
    }
    path = write(tmp_path / "rows.jsonl", "\n".join([json.dumps(row()), *lines]))
    problems = problems_of(read_rows, [path, write(tmp_path / "empty.jsonl", "\n")], benchmark)
    assert_problems(problems, [*enumerate(lines.values(), 2), (None, "no rows")])
