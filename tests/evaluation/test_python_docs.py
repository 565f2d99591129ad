import re
import subprocess
import sys

from tests.support.services import ROOT


def test_the_examples_run(shared, tmp_path, monkeypatch, capsys):
    subprocess.run([sys.executable, shared / "tools/make_study.py", tmp_path, "--models", "1"], check=True)
    monkeypatch.chdir(tmp_path)
    for example in re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL):
        exec(example, {})
    assert re.match(r"model-00 37\.22\d+ 88\.0\n81\.306", capsys.readouterr().out)
