"""The manual's tutorials, from the pages' own commands."""

import json
import re
import shlex
import subprocess
import sys

from tests.support.installation import free_port
from tests.support.services import ROOT


def follow(installation, text):
    port = str(free_port())
    options = {"cwd": installation.folder, "env": {**installation.env, "PYTHONPATH": str(ROOT)}}
    for line in "".join(re.findall(r"```sh\n(.*?)```", text, re.DOTALL)).replace("8001", port).splitlines():
        if line == "pawannot serve":
            installation.serve()
        elif "pawannot.demo.endpoint" in line:
            command = [sys.executable, *shlex.split(line)[1:]]
            endpoint = subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True, **options)
            installation.processes.append(endpoint)
            assert endpoint.stdout.readline().startswith(b"http://")
        else:
            programs = 'python() { "$0" "$@"; }; pawannot() { python -m pawannot "$@"; }'
            subprocess.run(["sh", "-ec", f"{programs}; {line}", sys.executable], check=True, **options)
    return json.loads((installation.folder / "report/report.json").read_text())


def test_from_rollouts_to_a_report(installation):
    report = follow(installation, (ROOT / "docs/tutorial.md").read_text(encoding="utf-8"))
    assert report["metrics"]["status"] == "ok"
    assert report["agreement"]["excluded"]["pending"] == 7 * 2
    assert (installation.folder / "pilot.zip").exists()


def test_from_plan_to_comparison(installation):
    page = (ROOT / "docs/interventions.md").read_text(encoding="utf-8")
    report = follow(installation, page.partition("## Tutorial")[2].partition("\n## ")[0])
    assert list(report["following"]) == ["biased+oracle"]
    assert 50 < report["following"]["biased+oracle"] < 100
    [steered] = [each for each in report["comparisons"] if each["track"] == "calibration"]
    assert (steered["run"], steered["base"], steered["paired"]["scenes"]) == ("biased+oracle", "biased", 5)
    assert steered["own_scenes"]["difference"] < 0 and steered["paired"]["difference"] < 0
    assert {each["kind"] for each in report["controls"]} == {"causal", "non_causal"}
    assert "Following rate" in (installation.folder / "report/report.html").read_text(encoding="utf-8")
    assert {"conditions", "controls"} <= {path.stem for path in installation.folder.glob("report/**/*.pdf")}
