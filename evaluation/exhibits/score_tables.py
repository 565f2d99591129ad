"""Tables of the judge's scores."""

from evaluation.benchmark import Track
from evaluation.exhibits.table import INTERVAL, Column, Table, Value
from evaluation.metrics import METRIC_NAMES
from evaluation.report import Report
from evaluation.robustness.null import null_mean
from evaluation.robustness.rerun import rerun_interval

RUN, SCENE, TRACK, SPR = Column("Run"), Column("Scene"), Column("Track"), Column("SPR", 1)
NO_OUTCOME_NAME = "(no outcome)"

# The best runs are each set against all others. Every pair would grow as the square of the runs.
MOST_RUNS_COMPARED = 15

NOTES = {
    Track.CALIBRATION: (
        "TVD is the distance from the reference distribution, in percent; lower is better. Averages are "
        "over passing scenes, and SPR is the percentage that pass. The interval is for the expected score "
        "of a rerun at the same K, not for the true TVD. Null is the mean score of a perfectly calibrated "
        "generator."
    ),
    Track.COVERAGE: (
        "Coverage is the percentage of a scene's outcomes that were seen; higher is better. Averages are "
        "over passing scenes, and SPR is the percentage that pass. It has no interval: see the budget "
        "curve."
    ),
}


def leaderboard(report: Report, track: Track) -> Table:
    scores = report.leaderboard(track)
    calibration = track == Track.CALIBRATION
    groups = list(scores[0].groups) if scores and len(scores[0].groups) > 1 else []
    rows: list[list[Value]] = []
    for score in scores:
        beside = [rerun_interval(score, report.seed), score.withheld or null_mean(score.cells)]
        by_group = [score.average_of(score.groups[group]) for group in groups]
        rows.append([score.run, score.average, score.spr, *(beside if calibration else []), *by_group])
    columns = [
        RUN,
        Column(METRIC_NAMES[track], 1),
        SPR,
        *([INTERVAL, Column("Null", 1)] if calibration else []),
    ]
    columns += [Column(group, 1) for group in groups]
    return Table(f"leaderboard_{track}", f"{track.capitalize()} track", columns, rows, NOTES[track])


def other_runs(report: Report) -> Table:
    rows = [
        (s.run, s.track.value, len(s.cells), len(s.passing), s.average, s.spr)
        for s in sorted(report.scores, key=lambda score: score.run)
        if not s.ranked
    ]
    columns = [RUN, TRACK, Column("Scenes", 0), Column("Passing", 0), Column("Average", 1), SPR]
    note = (
        "Runs under a condition, or declared for some scenes only. The average is TVD or Coverage, by track."
    )
    return Table("other_runs", "Runs off the leaderboard", columns, rows, note)


def run_differences(report: Report) -> Table:
    rows = [
        (track.value, score.run, other, difference.pairs, difference.mean, difference.interval)
        for track in Track
        for score in report.leaderboard(track)[:MOST_RUNS_COMPARED]
        for other, difference in report.differences_from(score).items()
    ]
    columns = [
        TRACK,
        RUN,
        Column("Minus"),
        Column("Scenes", 0),
        Column("Difference", 1, signed=True),
        INTERVAL,
    ]
    note = "Paired t-intervals over the scenes that both runs pass, not adjusted for the number of pairs."
    return Table("run_differences", "Differences between runs", columns, rows, note, typeset=False)


def cells(report: Report) -> Table:
    rows = [
        (c.run, c.scene.track.value, c.scene.group, c.scene.scene_id, c.status.value, *counts, c.score)
        for c in report.cells
        for counts in [(c.readable, c.no_outcome, c.missing)]
    ]
    numbers = [Column("Outcomes", 0), Column("No outcome", 0), Column("Missing", 0), Column("Score", 1)]
    columns = [RUN, TRACK, Column("Group"), SCENE, Column("Status"), *numbers]
    return Table(
        "cells", "Every cell", columns, rows, "The score is TVD or Coverage, by track.", typeset=False
    )


def distributions(report: Report) -> Table:
    rows = [
        (
            cell.run,
            cell.scene.scene_id,
            label,
            count,
            cell.scene.reference[n] if cell.scene.reference else None,
        )
        for cell in report.cells
        for n, (label, count) in enumerate(zip(cell.scene.labels, cell.counts, strict=True))
    ]
    columns = [RUN, SCENE, Column("Label"), Column("Rollouts", 0), Column("Reference", 3)]
    return Table("distributions", "Outcomes of every cell", columns, rows, typeset=False)
