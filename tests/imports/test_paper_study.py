"""A simulated study of the paper's size, through the commands, against an independent implementation."""

import json
import subprocess
import sys

import pytest


def test_the_study_reports_the_expected_numbers_and_exports_what_came_in(installation, shared, tmp_path):
    study = tmp_path / "study"
    subprocess.run([sys.executable, shared / "tools/make_study.py", study], check=True)
    row_files = sorted(study.glob("rows/*.jsonl"))
    installation.run("import", "benchmark", study / "benchmark")
    installation.run("import", "rows", *row_files)
    installation.run("import", "votes", study / "votes.csv", "--study", "paper")
    installation.run("report", "--output", tmp_path / "report")

    report = json.loads((tmp_path / "report/report.json").read_text())
    expected = json.loads((shared / "data/study-seed0-expected.json").read_text())
    for track, runs in expected["tracks"].items():
        scores = report["metrics"]["tracks"][track]["models"]
        assert scores.keys() == runs.keys()
        for run, score in scores.items():
            found = {"average": score["track_average"]["value"], "spr": score["scene_pass_rate"]["value"]}
            assert found == pytest.approx(runs[run], abs=1e-9)
    assert (report["agreement"]["clear"]["matches"], report["agreement"]["clear"]["videos"]) == (722, 888)
    assert_holds(report["agreement"], expected["agreement"])

    assert installation.run("export", "rows").stdout == "".join(path.read_text() for path in row_files)
    votes = installation.run("export", "votes").stdout
    assert sorted(votes.splitlines()) == sorted((study / "votes.csv").read_text().splitlines())


def assert_holds(found, expected):
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_holds(found[key], value)
    else:
        assert found == pytest.approx(expected, abs=1e-9)
