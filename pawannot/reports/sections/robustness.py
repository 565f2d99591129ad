"""The null, the budget curves, the gate and the audit."""

from typing import Any

from evaluation.benchmark import Track
from evaluation.exhibits import robustness_tables
from evaluation.metrics import METRIC_NAMES
from evaluation.report import Report
from evaluation.robustness.sensitivity import at_gate, gates
from pawannot.reports.charts import line_chart, scale_for


def robustness_section(report: Report) -> dict[str, Any]:
    null = robustness_tables.null(report)
    runs, steps = sorted({score.run for score in report.scores if score.ranked}), gates(report.benchmark)
    tracks = [
        {
            "metric": METRIC_NAMES[track],
            "chart": line_chart(f"Expected {METRIC_NAMES[track]} (%)", report.budget_curves(track), runs),
            "budget": robustness_tables.budget(report, track),
            "gate": robustness_tables.gate(report, track),
            "gate_rows": [(score.run, [(step, at_gate(score, step)) for step in steps]) for score in scores],
        }
        for track in Track
        if (scores := report.leaderboard(track))
    ]
    return {
        "null_table": null,
        "null_scale": scale_for(value for row in null.rows for value in row),
        "robust_tracks": tracks,
        "budget_note": robustness_tables.BUDGET_NOTE,
        "gates": steps,
        "untrusted": robustness_tables.untrusted(report),
    }
