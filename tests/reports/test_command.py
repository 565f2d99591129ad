import json
import subprocess
import sys

import pytest


def test_the_papers_margins_come_out_of_the_database(installation, shared):
    folder = installation.folder
    subprocess.run([sys.executable, shared / "tools/make_study.py", folder], check=True)
    installation.run("import", "benchmark", folder / "benchmark")
    installation.run("import", "rows", *folder.glob("rows/*.jsonl"))
    installation.run("import", "votes", folder / "votes.csv", "--study", "paper")
    assert "722 of 888 = 81.3%" in installation.run("report", "--output", "out").stdout
    report = json.loads((folder / "out/report.json").read_text())
    expected = json.loads((shared / "data/study-seed0-expected.json").read_text())

    assert report["schema_version"] == "pawannot.report/v1" and report["following"] == {}
    for track, runs in expected["tracks"].items():
        for run, score in runs.items():
            found = report["metrics"]["tracks"][track]["models"][run]
            assert found["track_average"]["value"] == pytest.approx(score["average"], abs=1e-11)
            assert found["scene_pass_rate"]["value"] == score["spr"]
    agreement, wanted = report["agreement"], expected["agreement"]
    assert (agreement["tiers"], agreement["excluded"]) == (wanted["tiers"], wanted["excluded"])
    for key, value in wanted["clear"].items():
        assert agreement["clear"][key] == pytest.approx(value, abs=1e-11)
    for key, value in wanted["alpha"].items():
        assert agreement["alpha"][key] == pytest.approx(value, abs=1e-12)
    for key, allowed in {"observed": 1e-11, "mean": 0.1, "p99": 0.3}.items():
        assert report["null"][key] == pytest.approx(expected["null"][key], abs=allowed)


def test_an_empty_home_says_what_to_do(installation):
    assert "There is no benchmark yet" in installation.run("report", "--output", "out", status=1).stderr
