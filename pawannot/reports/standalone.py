"""report.html: every section in one file that needs nothing else. Writing it needs no home or database."""

from pathlib import Path
from typing import Any

import pandas as pd
from django.template import Context, Engine
from django.utils.safestring import mark_safe

from evaluation.benchmark import Benchmark
from evaluation.cells import Runs
from evaluation.exhibits.methods import methods_paragraph
from evaluation.exhibits.origin import Origin
from evaluation.formats.drafts import draft_of
from evaluation.report import Report
from pawannot import __version__
from pawannot.assets import ASSETS
from pawannot.reports.sections.agreement import agreement_section, confusion_section, human_section
from pawannot.reports.sections.distributions import run_section
from pawannot.reports.sections.leaderboard import leaderboard_section
from pawannot.reports.sections.robustness import robustness_section

STYLESHEETS = ("base.css", "report.css", "interventions.css")


def write_report(
    benchmark: Benchmark, verdicts: pd.DataFrame, judge: str, path: Path, runs: Runs | None = None
) -> None:
    """The report of a tidy table of verdicts. `judge` says in a few words what made them."""
    report = Report(benchmark, verdicts, runs=runs)
    origin = Origin(benchmark.name, judge, None, None, report.seed, __version__, benchmark.notice)
    with draft_of(path) as draft:
        draft.write_bytes(report_html(report, origin, methods_paragraph(report, origin)).encode())


def report_html(report: Report, origin: Origin, methods: str, **more: Any) -> str:
    styles = "\n".join((ASSETS / "static/css" / name).read_text(encoding="utf-8") for name in STYLESHEETS)
    values = {
        "report": report,
        "origin": origin,
        "methods": methods,
        "styles": mark_safe(styles),
        "run_sections": [run_section(report, run) for run in sorted(report.runs) if report.has_judge],
        **leaderboard_section(report),
        **robustness_section(report),
        **agreement_section(report),
        **confusion_section(report),
        **human_section(report),
        **more,
    }
    engine = Engine(dirs=[ASSETS / "templates"], libraries={"results": "pawannot.reports.filters"})
    return engine.get_template("results/report.html").render(Context(values, use_l10n=False, use_tz=False))
