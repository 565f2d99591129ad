import csv
import io
import json
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from openpyxl import load_workbook

from evaluation.exhibits.latex import escaped
from pawannot import __version__
from pawannot.annotation.models import Seat
from pawannot.judging.models import Judge
from pawannot.reports.choices import choose
from pawannot.reports.exports import all_files, file_blocks, write_files
from pawannot.reports.results import Results
from tests.support.results import AWKWARD, NOTICE, make_results
from tests.support.services import ROOT

pytestmark = pytest.mark.django_db


def content(path):
    return b"".join(file_blocks(Results(choose()), path))


def test_every_file_says_what_made_it_and_keeps_users_text_as_text():
    make_results(run=AWKWARD, first_label=AWKWARD, videos=False)
    files = {path: b"".join(blocks) for path, blocks in all_files(Results(choose(), seed=4321))}
    assert {path.rpartition(".")[2] for path in files} == {
        "html",
        "json",
        "xlsx",
        "tex",
        "txt",
        "csv",
        "svg",
        "pdf",
    }
    for path, data in files.items():
        if path.endswith(".pdf"):
            assert data.startswith(b"%PDF") and NOTICE.encode() in data
        elif not path.endswith(".xlsx"):
            text = data.decode("utf-8-sig")
            text = (
                " ".join(" ".join(ElementTree.fromstring(data).itertext()).split())
                if ".svg" in path
                else text
            )
            for fact in (NOTICE, "bench", "judge-a", "plurality of 7", "4321", __version__):
                assert fact in text, (path, fact)
            assert "tester-" not in text

    assert b"<b>x</b>" not in files["report.html"] and b"=&lt;b&gt;x&lt;/b&gt;" in files["report.html"]
    assert (
        b"\\input{y}" not in files["report.tex"] and b"\\textbackslash{}input\\{y\\}" in files["report.tex"]
    )
    row = next(csv.DictReader(io.StringIO(files["tables/distributions.csv"].decode("utf-8-sig"))))
    assert (row["Run"], row["Label"], row["Rollouts"]) == (f"'{AWKWARD}", f"'{AWKWARD}", "2")
    book = load_workbook(io.BytesIO(files["report.xlsx"]))
    assert (
        all(NOTICE in sheet["A3"].value for sheet in book.worksheets[1:])
        and book["about"]["B1"].value == NOTICE
    )
    name, score = book["leaderboard_calibration"][5][:2]
    assert (name.value, name.data_type, score.value) == (AWKWARD, "s", pytest.approx(100 / 6))


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("a_b & 5%", r"a\_b \& 5\%"),
        ("[x]*", "{[}x{]}{*}"),
        ("a--b\n\nc", "a-{}-b c"),
        ("^^41", r"\textasciicircum{}" * 2 + "41"),
        ("é", "é"),
    ],
)
def test_latex_escapes(text, latex):
    assert escaped(text) == latex


def test_the_same_data_gives_the_same_bytes():
    make_results(videos=False)
    for path in ("report.json", "report.html", "figures/null.svg", "figures/null.pdf"):
        assert content(path) == content(path)


def test_a_report_gives_what_there_is_and_leaves_no_file_of_an_earlier_one(tmp_path):
    study = make_results(videos=False)
    Judge.objects.all().delete()
    write_files(Results(choose()), tmp_path)
    report = json.loads((tmp_path / "report.json").read_text())
    assert report["metrics"] is None and report["agreement"]["excluded"]["judge_missing"] == 4
    assert report["agreement"]["alpha"]["within_scene"] > 0 and (tmp_path / "tables/alpha.csv").exists()

    (tmp_path / "tables/mine.csv").touch()
    Seat.objects.all().delete()
    study.delete()
    write_files(Results(choose()), tmp_path)
    assert json.loads((tmp_path / "report.json").read_text())["agreement"] is None
    assert [path.name for path in tmp_path.glob("*/*")] == ["mine.csv"]


def test_report_html_can_be_written_with_no_settings_and_no_home(tmp_path):
    script = f"""
import sys; sys.path.insert(0, {str(ROOT)!r})
from pathlib import Path
from pawannot.reports.standalone import write_report
from tests.support.answers import *
verdicts = verdicts_of(a={{"coin": "hhht"}}, b={{"coin": "h-"}}).assign(failure_code=[None] * 5 + ["timeout"])
write_report(benchmark_of(COIN), verdicts, "some/model", Path("report.html"))
"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env={}, check=True)
    assert [path.name for path in tmp_path.iterdir()] == ["report.html"]
    html = (tmp_path / "report.html").read_text()
    assert (
        "<b>25.0</b>" in html
        and "No answer yet for 3 rollouts, in 1 of 1 scene (1 timeout, 2 not judged)" in html
    )
    assert 'href="/' not in html and "src=" not in html
