"""The tutorial of docs/interventions.md, from the page's own commands."""

import json
import re
import shlex
import subprocess
import sys

from tests.support.installation import free_port
from tests.support.services import ROOT


def tutorial_commands(port):
    page = (ROOT / "docs/interventions.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```sh\n(.*?)```", page.partition("## Tutorial")[2].partition("\n## ")[0], re.DOTALL)
    return [shlex.split(line.replace("8001", str(port))) for block in blocks for line in block.splitlines()]


def test_from_plan_to_comparison(installation):
    options = {"cwd": installation.folder, "env": {**installation.env, "PYTHONPATH": str(ROOT)}}
    for program, *arguments in tutorial_commands(free_port()):
        if program == "pawannot":
            installation.run(*arguments)
        elif "pawannot.demo.endpoint" in arguments:
            command = [sys.executable, *arguments]
            endpoint = subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True, **options)
            installation.processes.append(endpoint)
            assert endpoint.stdout.readline().startswith(b"http://")
        else:
            subprocess.run([sys.executable, *arguments], check=True, **options)

    report = json.loads((installation.folder / "report/report.json").read_text())
    assert list(report["following"]) == ["biased+oracle"]
    assert 50 < report["following"]["biased+oracle"] < 100
    [steered] = [each for each in report["comparisons"] if each["track"] == "calibration"]
    assert (steered["run"], steered["base"], steered["paired"]["scenes"]) == ("biased+oracle", "biased", 5)
    assert steered["own_scenes"]["difference"] < 0 and steered["paired"]["difference"] < 0
    assert {each["kind"] for each in report["controls"]} == {"causal", "non_causal"}
    assert "Following rate" in (installation.folder / "report/report.html").read_text(encoding="utf-8")
    assert {"conditions", "controls"} <= {path.stem for path in installation.folder.glob("report/**/*.pdf")}
