"""The benchmark's metrics on the panels' decisive labels, beside the judge's on the same cells."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from evaluation.benchmark import Track
from evaluation.cells import Cell, Runs, Status, count_cells
from evaluation.consensus import Panels
from evaluation.intervals import MeanDifference, mean_difference
from evaluation.metrics import TrackScore, track_scores
from evaluation.undefined import Number, Undefined


@dataclass(frozen=True)
class CellPair:
    """A cell whose K panels are all complete, as the panels and as the judge read it."""

    human: Cell
    judge: Cell | None

    @property
    def judge_score(self) -> Number:
        return self.judge.score if self.judge else Undefined("there is no judge")

    @property
    def difference(self) -> Number:
        """Human minus judge."""
        human, judge = self.human.score, self.judge_score
        if isinstance(human, Undefined) or isinstance(judge, Undefined):
            return Undefined("the cell does not pass under both")
        return human - judge


@dataclass(frozen=True)
class Audit:
    """Whole cells that pass under both the panels and the judge."""

    human: Number
    judge: Number
    difference: MeanDifference


def audit(pairs: Sequence[CellPair]) -> Audit:
    scores = [
        (human, judge)
        for pair in pairs
        if not isinstance(human := pair.human.score, Undefined)
        and not isinstance(judge := pair.judge_score, Undefined)
    ]
    humans, judges = ([pair[side] for pair in scores] for side in (0, 1))
    difference = mean_difference([human - judge for human, judge in scores])
    return Audit(mean_difference(humans).mean, mean_difference(judges).mean, difference)


@dataclass(frozen=True, eq=False)
class HumanScores:
    panels: Panels
    runs: Runs
    judge_cells: Sequence[Cell]

    @cached_property
    def cells(self) -> list[Cell]:
        """Every cell. One that is blocked here is incomplete: not all of its K panels are."""
        return count_cells(self.panels.benchmark, self.panels.table(), self.runs)

    @cached_property
    def scores(self) -> list[TrackScore]:
        return track_scores(self.panels.benchmark, self.cells)

    @cached_property
    def pairs(self) -> list[CellPair]:
        judged = {(cell.run, cell.scene.scene_id): cell for cell in self.judge_cells}
        complete = (cell for cell in self.cells if cell.status is not Status.BLOCKED)
        return [CellPair(cell, judged.get((cell.run, cell.scene.scene_id))) for cell in complete]

    @property
    def incomplete(self) -> int:
        return len(self.cells) - len(self.pairs)

    def pairs_on(self, track: Track) -> list[CellPair]:
        return [pair for pair in self.pairs if pair.human.scene.track == track]

    def pairs_by_run(self, track: Track) -> dict[str, list[CellPair]]:
        return {run: list(pairs) for run, pairs in groupby(self.pairs_on(track), lambda pair: pair.human.run)}

    @cached_property
    def audits(self) -> dict[Track, Audit]:
        return {track: audit(self.pairs_on(track)) for track in Track}
