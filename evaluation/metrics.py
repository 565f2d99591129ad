"""A run's score on a track, and the pawbench.metrics/v1 document."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from evaluation.benchmark import Benchmark, Track
from evaluation.cells import DECIMALS, Cell, Runs, Status, count_cells, passing_scores
from evaluation.phrases import counted
from evaluation.run_names import condition_of
from evaluation.undefined import Number, Undefined

METRIC_KEYS = {Track.CALIBRATION: "calibration_tvd_percent", Track.COVERAGE: "coverage_percent"}
METRIC_NAMES = {Track.CALIBRATION: "TVD", Track.COVERAGE: "Coverage"}


@dataclass(frozen=True)
class TrackScore:
    """One run's cells on one track."""

    run: str
    track: Track
    cells: tuple[Cell, ...]
    # Whether the run attempts every scene of the benchmark.
    full: bool

    @property
    def ranked(self) -> bool:
        """The leaderboard and the overall null take full runs with no condition."""
        return self.full and not condition_of(self.run)

    @property
    def passing(self) -> list[Cell]:
        return [cell for cell in self.cells if cell.passes]

    @property
    def blocked(self) -> list[Cell]:
        return [cell for cell in self.cells if cell.status is Status.BLOCKED]

    @cached_property
    def withheld(self) -> Undefined | None:
        """Why the run has no track score at all."""
        if blocked := self.blocked:
            missing = sum(cell.missing for cell in blocked)
            scenes = f"{len(blocked)} of {counted(len(self.cells), 'scene')}"
            return Undefined(f"no answer yet for {counted(missing, 'rollout')}, in {scenes}")
        return None if self.full else Undefined("the run is declared for some scenes only")

    @property
    def average(self) -> Number:
        return self.average_of(self.cells)

    @property
    def spr(self) -> Number:
        return self.withheld or round(len(self.passing) / len(self.cells) * 100, DECIMALS)

    @property
    def groups(self) -> dict[str, list[Cell]]:
        groups = defaultdict(list)
        for cell in self.cells:
            groups[cell.scene.group or self.track.value].append(cell)
        return dict(groups)

    def average_of(self, cells: Collection[Cell]) -> Number:
        if withheld := self.withheld:
            return withheld
        scores = passing_scores(cells).values()
        return round(sum(scores) / len(scores), DECIMALS) if scores else Undefined("no scene passes")


def track_scores(benchmark: Benchmark, cells: Sequence[Cell]) -> list[TrackScore]:
    """One score for each track and each run that has a cell on it."""
    by_run = defaultdict(list)
    for cell in cells:
        by_run[cell.run].append(cell)
    return [
        TrackScore(run, track, on_track, full=len(own) == len(benchmark.scenes))
        for track in Track
        for run, own in by_run.items()
        if (on_track := tuple(cell for cell in own if cell.scene.track == track))
    ]


def metrics_document(
    benchmark: Benchmark, verdicts: pd.DataFrame, runs: Runs | None = None
) -> dict[str, Any]:
    """The released evaluator's metrics.json, from a tidy table of verdicts.

    A rollout that the table lacks, or whose answer is missing or empty, blocks its cell. Pass `runs` to
    declare runs for some scenes only, or to include one that has no row yet.
    """
    return scores_document(track_scores(benchmark, count_cells(benchmark, verdicts, runs)))


def scores_document(scores: Sequence[TrackScore]) -> dict[str, Any]:
    tracks = {}
    for track in Track:
        own = [score for score in scores if score.track == track]
        blocked = [f"{cell.run}:{cell.scene.scene_id}" for score in own for cell in score.blocked]
        tracks[track.value] = {
            **_state([f"infrastructure_failure:{cell}" for cell in blocked]),
            "models": {score.run: _model_entry(score) for score in own},
        }
    blockers = [f"{track}:{blocker}" for track, entry in tracks.items() for blocker in entry["blockers"]]
    return {"schema_version": "pawbench.metrics/v1", **_state(blockers), "tracks": tracks}


def _state(blockers: list[str]) -> dict[str, Any]:
    return {"status": "blocked" if blockers else "ok", "blockers": sorted(blockers)}


def _metric(track: Track, value: Number) -> dict[str, Any] | None:
    return None if isinstance(value, Undefined) else {"name": METRIC_KEYS[track], "value": value}


def _pass_counts(cells: Collection[Cell]) -> dict[str, int]:
    return {"passing_scenes": sum(cell.passes for cell in cells), "scene_denominator": len(cells)}


def _model_entry(score: TrackScore) -> dict[str, Any]:
    return {
        **_state([f"infrastructure_failure:{cell.scene.scene_id}" for cell in score.blocked]),
        "scenes": [_scene_entry(cell) for cell in score.cells],
        "groups": {
            group: {**_pass_counts(cells), "metric": _metric(score.track, score.average_of(cells))}
            for group, cells in score.groups.items()
        },
        "track_average": _metric(score.track, score.average),
        "scene_pass_rate": None if score.withheld else {**_pass_counts(score.cells), "value": score.spr},
    }


def _scene_entry(cell: Cell) -> dict[str, Any]:
    track = Track(cell.scene.track)
    return {
        "model_or_lane": cell.run,
        "track": track.value,
        "scene_id": cell.scene.scene_id,
        "group": cell.scene.group or track.value,
        "expected_rollouts": cell.rollouts,
        "valid_outcomes": cell.readable,
        "null_observations": cell.no_outcome,
        "infrastructure_failures": cell.missing,
        "status": cell.status.value,
        "metric": _metric(track, cell.score),
    }
