"""Tables that set one reader of the videos beside another: the panels and the judge, or two judges."""

from evaluation.agreement import CAVEAT
from evaluation.benchmark import Track
from evaluation.exhibits.agreement_tables import RATE, rate_values
from evaluation.exhibits.score_tables import RUN, SCENE, TRACK
from evaluation.exhibits.table import INTERVAL, Column, Table
from evaluation.human_scores import HumanScores, audit
from evaluation.metrics import METRIC_NAMES
from evaluation.report import Report
from evaluation.undefined import Undefined

METRIC, CELLS, DIFFERENCE = Column("Metric"), Column("Cells", 0), Column("Difference", 1, signed=True)
SIDES = [Column("Human", 1), Column("Judge", 1), DIFFERENCE]
INCOMPLETE = Undefined("some of the run's cells are incomplete")
AUDIT_NOTE = (
    "Human minus judge, over whole cells that pass under both, with a t-interval. It speaks for other "
    "cells only if these were drawn at random and all are finished. It is no correction of the judge's "
    "scores."
)


def score_audit(human: HumanScores) -> Table:
    rows = [
        (METRIC_NAMES[track], a.difference.pairs, a.human, a.judge, a.difference.mean, a.difference.interval)
        for track, a in human.audits.items()
        if human.pairs_on(track)
    ]
    return Table("audit", "Audit of the judge's scores", [METRIC, CELLS, *SIDES, INTERVAL], rows, AUDIT_NOTE)


def human_by_run(human: HumanScores, track: Track) -> Table:
    rows, by_run = [], human.pairs_by_run(track)
    for score in human.scores:
        if score.track == track and (pairs := by_run.get(score.run)):
            both = audit(pairs)
            same_cells = (both.difference.pairs, both.human, both.judge, both.difference.mean)
            track_score = (INCOMPLETE, INCOMPLETE) if score.blocked else (score.average, score.spr)
            rows.append((score.run, len(pairs), *same_cells, *track_score))
    whole = [Column("Human track average", 1), Column("Human SPR", 1)]
    columns = [RUN, Column("Complete cells", 0), Column("Pass under both", 0), *SIDES, *whole]
    note = (
        "Human scores are of decisive labels; an undecided panel counts as no outcome. Human and Judge are "
        "means over the same cells. A run has a human track average once all of its cells are complete."
    )
    return Table(f"human_{track}", f"Human and judge {METRIC_NAMES[track]} by run", columns, rows, note)


def human_cells(human: HumanScores) -> Table:
    rows = [
        (cell.run, cell.scene.track.value, cell.scene.scene_id, cell.score, pair.judge_score, pair.difference)
        for pair in human.pairs
        for cell in [pair.human]
    ]
    return Table("human_cells", "Complete cells", [RUN, TRACK, SCENE, *SIDES], rows, typeset=False)


def judges(report: Report) -> Table:
    rows = [(name, *rate_values(agreement.clear)) for name, agreement in report.judge_agreements.items()]
    note = f"Each judge has its own clear videos. Wilson intervals. {CAVEAT}"
    return Table("judges", "Each judge against the panels", [Column("Judge"), *RATE], rows, note)


def judge_answers(report: Report) -> Table:
    rows = [
        (*names, p.same_answer.videos, p.same_answer.percent, p.same_outcome.videos, p.same_outcome.percent)
        for names, p in report.judge_pairs.items()
    ]
    answers = [Column("Both answered", 0), Column("Same answer (%)", 1)]
    outcomes = [Column("Both saw an outcome", 0), Column("Same outcome (%)", 1)]
    columns = [Column("Judge"), Column("And"), *answers, *outcomes]
    return Table("judge_answers", "Judges' answers", columns, rows, "Both no-outcome answers count as one.")


def judge_scores(report: Report) -> Table:
    rows = [
        (*names, METRIC_NAMES[track], difference.pairs, difference.mean, difference.interval)
        for names, pair in report.judge_pairs.items()
        for track, difference in pair.differences.items()
    ]
    columns = [Column("Judge"), Column("Minus"), METRIC, CELLS, DIFFERENCE, INTERVAL]
    note = "The mean difference over cells that pass under both judges, with a t-interval."
    return Table("judge_scores", "Judges' scores", columns, rows, note)
