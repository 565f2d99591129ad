"""Which tables and figures a report has."""

import pandas as pd

from evaluation.benchmark import Track
from evaluation.exhibits import (
    agreement_figures,
    agreement_tables,
    reader_tables,
    robustness_tables,
    score_figures,
    score_tables,
)
from evaluation.exhibits.figure import Drawing
from evaluation.exhibits.table import Table
from evaluation.report import Report


def report_tables(report: Report) -> list[Table]:
    """Every table that has a row, in the report's order."""
    tables = [
        *(score_tables.leaderboard(report, track) for track in Track),
        score_tables.other_runs(report),
        score_tables.run_differences(report),
        score_tables.cells(report),
        score_tables.distributions(report),
        robustness_tables.null(report),
        *(robustness_tables.budget(report, track) for track in Track),
        robustness_tables.budget_curves(report),
        *(robustness_tables.gate(report, track) for track in Track),
        robustness_tables.untrusted(report),
    ]
    if (agreement := report.agreement) and (alpha := report.alpha) and (human := report.human):
        tables += [
            agreement_tables.headline(agreement),
            agreement_tables.funnel(agreement),
            agreement_tables.reliability(alpha),
            agreement_tables.ceiling(agreement),
            agreement_tables.by_track(agreement),
            agreement_tables.by_run(agreement),
            agreement_tables.by_scene(agreement, alpha),
            agreement_tables.confusion(agreement),
            agreement_tables.panels(agreement),
            reader_tables.score_audit(human),
            *(reader_tables.human_by_run(human, track) for track in Track),
            reader_tables.human_cells(human),
        ]
    tables += [
        reader_tables.judges(report),
        reader_tables.judge_answers(report),
        reader_tables.judge_scores(report),
    ]
    return [table for table in tables if table.rows]


def report_drawings(report: Report) -> list[Drawing]:
    """Every figure that has something to show. Nothing is drawn until it is rendered."""
    drawings = [
        score_figures.leaderboard(report),
        score_figures.cells(report),
        score_figures.null(report),
        score_figures.budget(report),
        agreement_figures.agreement(report),
        agreement_figures.scenes(report),
        agreement_figures.human_and_judge(report),
    ]
    return [drawing for drawing in drawings if drawing]


def report_frames(report: Report) -> dict[str, pd.DataFrame]:
    """Every table as a DataFrame, by name: what the CSV files hold."""
    tables = (table.as_data() for table in report_tables(report))
    return {
        t.name: pd.DataFrame(list(t.rows), columns=[column.title for column in t.columns]) for t in tables
    }
