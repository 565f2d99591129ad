"""Two judges compared with each other, on the rollouts and cells that both have answered."""

from dataclasses import dataclass

import pandas as pd

from evaluation import coding
from evaluation.benchmark import Benchmark, Track
from evaluation.cells import Cell, count_cells
from evaluation.intervals import MeanDifference, Rate, paired_difference
from evaluation.undefined import Undefined


@dataclass(frozen=True)
class JudgePair:
    # Over rollouts that both answered. Both no-outcome answers count as one.
    same_answer: Rate
    # Over rollouts where both name an outcome.
    same_outcome: Rate
    # The first judge's cell scores minus the second's, over cells that pass under both.
    differences: dict[Track, MeanDifference]


def compare_judges(benchmark: Benchmark, first: pd.DataFrame, second: pd.DataFrame) -> JudgePair:
    first = coding.within_budget(benchmark, first)
    ours, theirs = coding.answer_codes(benchmark, first), coding.codes_for(benchmark, first, second)

    def rate(least_code: int) -> Rate:
        both = (ours >= least_code) & (theirs >= least_code)
        return Rate(int(both.sum()), int((ours == theirs)[both].sum()))

    cells = [count_cells(benchmark, verdicts) for verdicts in (first, second)]
    differences = {track: paired_difference(*(_scores(own, track) for own in cells)) for track in Track}
    return JudgePair(rate(coding.NO_OUTCOME_CODE), rate(0), differences)


def _scores(cells: list[Cell], track: Track) -> dict[tuple[str, str], float]:
    return {
        (cell.run, cell.scene.scene_id): cell.score
        for cell in cells
        if cell.scene.track == track and not isinstance(cell.score, Undefined)
    }
