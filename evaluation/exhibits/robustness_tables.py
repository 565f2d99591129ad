"""Tables of the null, the budget and the gate."""

from evaluation.benchmark import Track
from evaluation.exhibits.score_tables import RUN, SPR, TRACK
from evaluation.exhibits.table import Column, Table, Value
from evaluation.metrics import METRIC_NAMES
from evaluation.report import Report
from evaluation.robustness.null import SIMULATIONS, matched_null
from evaluation.robustness.sensitivity import at_gate, gates
from evaluation.undefined import Undefined

BUDGET_NOTE = (
    "The exact expected score of k rollouts drawn without replacement, over the cells that pass at K. "
    "TVD is given at least one outcome among the k."
)


def null(report: Report) -> Table:
    scores = report.leaderboard(Track.CALIBRATION)
    nulls = [(score.run, matched_null([score], report.seed)) for score in scores]
    if len(scores) > 1:
        scored = sum(not isinstance(score.average, Undefined) for score in scores)
        nulls.append(
            ("All runs" if scored == len(scores) else f"{scored} of {len(scores)} runs", report.null)
        )
    columns = [RUN, Column("Observed TVD", 1), Column("Null mean", 2), Column("Null 99th percentile", 2)]
    note = (
        "Outcomes are drawn from the reference, with each run's passing scenes and readable counts. The "
        f"mean is exact and the percentile is of {SIMULATIONS:,} simulations. Subtracting the null would "
        "over-correct."
    )
    rows = [(name, null.observed, null.mean, null.p99) for name, null in nulls]
    return Table("null", "Matched null", columns, rows, note)


def budget(report: Report, track: Track) -> Table:
    curves = report.budget_curves(track)
    longest = max(map(len, curves.values()), default=0)
    steps = sorted({k for k in (1, 5, 10, 20, 30, report.benchmark.rollouts, longest) if 0 < k <= longest})
    rows: list[list[Value]] = [
        [run, *(curve[k - 1] if k <= len(curve) else None for k in steps)] for run, curve in curves.items()
    ]
    columns = [RUN, *(Column(f"k = {k}", 1) for k in steps)]
    return Table(f"budget_{track}", f"{METRIC_NAMES[track]} by rollout budget", columns, rows, BUDGET_NOTE)


def budget_curves(report: Report) -> Table:
    rows = [
        (track.value, run, k, score)
        for track in Track
        for run, curve in report.budget_curves(track).items()
        for k, score in enumerate(curve, 1)
    ]
    columns = [TRACK, RUN, Column("k", 0), Column("Expected score", 1)]
    return Table("budget_curves", "Budget curves", columns, rows, BUDGET_NOTE, typeset=False)


def gate(report: Report, track: Track) -> Table:
    steps, metric = gates(report.benchmark), METRIC_NAMES[track]
    rows: list[list[Value]] = [
        [
            score.run,
            *(value for step in steps for at in [at_gate(score, step)] for value in (at.average, at.spr)),
        ]
        for score in report.leaderboard(track)
    ]
    columns = [RUN, *(Column(f"{name} at {step}", 1) for step in steps for name in (metric, "SPR"))]
    note = (
        f"The gate is the number of outcomes that a cell needs to pass. The benchmark's is "
        f"{report.benchmark.min_readable} of {report.benchmark.rollouts}."
    )
    return Table(f"gate_{track}", f"{metric} and SPR by gate", columns, rows, note)


def untrusted(report: Report) -> Table:
    rows = [
        (score.run, METRIC_NAMES[track], score.average, score.spr, trusted.average, trusted.spr)
        for track in Track
        for score in report.leaderboard(track)
        if (trusted := report.trusted_scores.get((track, score.run)))
    ]
    without = [Column("Average without", 1), Column("SPR without", 1)]
    note = (
        "A rollout that the audit calls UNTRUSTED is counted here as one with no outcome, and the gate is "
        "applied again. The official scores never use the audit."
    )
    columns = [RUN, Column("Metric"), Column("Average", 1), SPR, *without]
    return Table("untrusted", "Without untrusted rollouts", columns, rows, note)
