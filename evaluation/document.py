"""A report as the pawannot.report/v1 document."""

from typing import Any

from evaluation.agreement import Agreement
from evaluation.alpha import Alpha
from evaluation.benchmark import Track
from evaluation.human_scores import HumanScores
from evaluation.intervals import Rate
from evaluation.metrics import TrackScore, scores_document
from evaluation.report import Report
from evaluation.robustness.null import MatchedNull, matched_null
from evaluation.robustness.rerun import rerun_interval
from evaluation.robustness.sensitivity import at_gate, gates
from evaluation.undefined import Undefined, with_reasons

NO_STUDY = Undefined("there is no study")


def report_document(report: Report, **more: Any) -> dict[str, Any]:
    """Plain JSON values. An undefined number is null, and `undefined` gives the reason under its path."""
    calibration = report.leaderboard(Track.CALIBRATION)
    by_run = {score.run: _null(matched_null([score], report.seed)) for score in calibration}
    agreement, alpha = report.agreement, report.alpha
    parts = {
        "metrics": scores_document(report.scores) if report.has_judge else Undefined("there is no judge"),
        "null": {**_null(report.null), "by_run": by_run},
        "agreement": _agreement(agreement, alpha) if agreement and alpha else NO_STUDY,
        "leaderboard": {track: [_standing(report, s) for s in report.leaderboard(track)] for track in Track},
        "budget": {track: report.budget_curves(track) for track in Track},
        "human": _human(report.human) if report.human else NO_STUDY,
        "judges": _judges(report),
    }
    return with_reasons({"schema_version": "pawannot.report/v1", **parts, **more})


def _null(null: MatchedNull) -> dict[str, Any]:
    return {"observed": null.observed, "mean": null.mean, "p99": null.p99}


def _rate(rate: Rate) -> dict[str, Any]:
    return {
        "videos": rate.videos,
        "matches": rate.matches,
        "percent": rate.percent,
        "interval": rate.interval,
    }


def _score(score: TrackScore) -> dict[str, Any]:
    return {"average": score.average, "spr": score.spr}


def _standing(report: Report, score: TrackScore) -> dict[str, Any]:
    trusted = report.trusted_scores.get((score.track, score.run))
    calibration = score.track == Track.CALIBRATION
    return {
        "run": score.run,
        **_score(score),
        **({"interval": rerun_interval(score, report.seed)} if calibration else {}),
        "by_gate": {gate: _score(at_gate(score, gate)) for gate in gates(report.benchmark)},
        "without_untrusted": _score(trusted) if trusted else Undefined("the run has no audit"),
    }


def _agreement(agreement: Agreement, alpha: Alpha) -> dict[str, Any]:
    panels, ceiling = agreement.panels, agreement.ceiling
    breakdowns = {"by_track": agreement.by_track, "by_run": agreement.by_run, "by_scene": agreement.by_scene}
    return {
        "clear": _rate(agreement.clear),
        "tiers": agreement.tiers,
        "excluded": agreement.excluded,
        "alpha": {"within_scene": alpha.within_scene, "interval": alpha.interval, "by_scene": alpha.by_scene},
        "caveat": agreement.caveat,
        "videos": len(panels.rollouts),
        "votes": int(panels.counts.sum()),
        "panels": panels.state_counts,
        "ceiling": {
            "votes": ceiling.human.videos,
            "human": ceiling.human.percent,
            "judge": ceiling.judge.percent,
        },
        **{key: {name: _rate(rate) for name, rate in rates.items()} for key, rates in breakdowns.items()},
        "confusion": {
            scene_id: {
                "answers": [*panels.benchmark.scenes[scene_id].labels, None],
                "videos": agreement.confusion(scene_id).tolist(),
            }
            for scene_id in agreement.by_scene
        },
    }


def _human(human: HumanScores) -> dict[str, Any]:
    whole = [score for score in human.scores if not score.withheld]
    return {
        "audit": human.audits,
        "tracks": {track: {s.run: _score(s) for s in whole if s.track == track} for track in Track},
        "incomplete_cells": human.incomplete,
        "cells": [
            {
                "run": pair.human.run,
                "scene_id": pair.human.scene.scene_id,
                "track": pair.human.scene.track.value,
                "status": pair.human.status.value,
                "human": pair.human.score,
                "judge": pair.judge_score,
            }
            for pair in human.pairs
        ],
    }


def _judges(report: Report) -> dict[str, Any]:
    pairs = [
        {
            "judges": names,
            "same_answer": _rate(pair.same_answer),
            "same_outcome": _rate(pair.same_outcome),
            "differences": pair.differences,
        }
        for names, pair in report.judge_pairs.items()
    ]
    return {
        "clear": {name: _rate(each.clear) for name, each in report.judge_agreements.items()},
        "pairs": pairs,
    }
