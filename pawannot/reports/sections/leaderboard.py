"""Both tracks' standings, and the cells behind them."""

from dataclasses import dataclass
from typing import Any

from evaluation.benchmark import Track
from evaluation.cells import Cell
from evaluation.coding import within_budget
from evaluation.exhibits import score_tables
from evaluation.intervals import Interval
from evaluation.metrics import METRIC_NAMES, TrackScore
from evaluation.report import Report
from evaluation.robustness.null import null_mean
from evaluation.robustness.rerun import rerun_interval
from evaluation.undefined import Number, Undefined
from pawannot.reports.charts import scale_for


@dataclass(frozen=True)
class Standing:
    score: TrackScore
    # Equal averages share a rank. None: the run has no average.
    rank: int | None
    interval: Interval | Undefined
    null: Number
    groups: list[Number]
    # What a blocked run lacks, by cause.
    missing: list[tuple[str, int]]


def standing(report: Report, score: TrackScore, rank: int | None = None) -> Standing:
    groups = [score.average_of(cells) for cells in score.groups.values()] if len(score.groups) > 1 else []
    interval, null = rerun_interval(score, report.seed), score.withheld or null_mean(score.cells)
    return Standing(score, rank, interval, null, groups, what_is_missing(report, score.blocked))


def what_is_missing(report: Report, cells: list[Cell]) -> list[tuple[str, int]]:
    """Rollouts of one run's blocked cells, by failure code. The rest have not been judged at all."""
    failures = []
    if cells and "failure_code" in report.verdicts:
        verdicts = within_budget(report.benchmark, report.verdicts)
        own = (verdicts["run"] == cells[0].run) & verdicts["scene_id"].isin([c.scene.scene_id for c in cells])
        codes = verdicts["failure_code"][own].value_counts()
        failures = sorted((str(code), int(count)) for code, count in codes.items() if code and count)
    unjudged = sum(cell.missing for cell in cells) - sum(count for _, count in failures)
    return [*failures, ("not judged", unjudged)] if unjudged else failures


def leaderboard_section(report: Report) -> dict[str, Any]:
    boards = []
    for track in Track:
        if not (scores := report.leaderboard(track)):
            continue
        averages = [score.average for score in scores]
        ranks = [None if isinstance(value, Undefined) else averages.index(value) + 1 for value in averages]
        standings = [standing(report, score, rank) for score, rank in zip(scores, ranks, strict=True)]
        calibration = track == Track.CALIBRATION
        ends = [*averages, *(row.interval for row in standings), *(row.null for row in standings)]
        shown = [
            v for row in standings if row.rank for v in (*row.groups, row.interval if calibration else 0)
        ]
        boards.append(
            {
                "track": track.value,
                "metric": METRIC_NAMES[track],
                "calibration": calibration,
                "note": score_tables.NOTES[track],
                "gaps": list(dict.fromkeys(value.reason for value in shown if isinstance(value, Undefined))),
                "standings": standings,
                "groups": list(scores[0].groups) if len(scores[0].groups) > 1 else [],
                "scenes": [cell.scene for cell in scores[0].cells],
                "scale": scale_for(ends) if calibration else 100,
                # Every column but the rank and the run.
                "span": 3 + 2 * calibration + len(standings[0].groups),
            }
        )
    others = sorted((score for score in report.scores if not score.ranked), key=lambda score: score.run)
    return {"boards": boards, "other_runs": [(METRIC_NAMES[s.track], standing(report, s)) for s in others]}
