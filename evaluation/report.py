"""Every result for one benchmark, judge and study. Each is computed when first asked for, and once."""

from collections.abc import Mapping
from functools import cached_property
from itertools import combinations

import pandas as pd

from evaluation.agreement import Agreement, compare_with_judge
from evaluation.alpha import Alpha, krippendorff_alpha
from evaluation.answers import ROLLOUT_KEY
from evaluation.benchmark import Benchmark, Track
from evaluation.cells import Cell, Runs, count_cells, passing_scores
from evaluation.coding import within_budget
from evaluation.consensus import Panels, decide_panels
from evaluation.human_scores import HumanScores
from evaluation.intervals import MeanDifference, paired_difference
from evaluation.judge_pairs import JudgePair, compare_judges
from evaluation.metrics import TrackScore, track_scores
from evaluation.robustness import budget, sensitivity
from evaluation.robustness.null import MatchedNull, matched_null
from evaluation.rule import Rule
from evaluation.undefined import Undefined


class Report:
    """Results from tidy tables. It gives what there is: scores with no votes, alpha with no judge."""

    def __init__(
        self,
        benchmark: Benchmark,
        verdicts: pd.DataFrame | None = None,
        votes: pd.DataFrame | None = None,
        *,
        rule: Rule | None = None,
        runs: Runs | None = None,
        judges: Mapping[str, pd.DataFrame] | None = None,
        seed: int = 0,
    ) -> None:
        self.benchmark, self.seed = benchmark, seed
        self.has_judge = verdicts is not None
        self.verdicts = pd.DataFrame(columns=[*ROLLOUT_KEY, "answer"]) if verdicts is None else verdicts
        named = (run for table in (verdicts, votes) if table is not None for run in table["run"].unique())
        self.runs = dict.fromkeys(named) if runs is None else runs
        self._votes, self._rule, self._judges = votes, rule, judges or {}

    @cached_property
    def panels(self) -> Panels | None:
        return None if self._votes is None else decide_panels(self.benchmark, self._votes, self._rule)

    @cached_property
    def judges(self) -> Mapping[str, pd.DataFrame]:
        """The verdicts of each judge that is to be compared with the others, by name."""
        return self._judges

    @cached_property
    def cells(self) -> list[Cell]:
        return count_cells(self.benchmark, self.verdicts, self.runs) if self.has_judge else []

    @cached_property
    def scores(self) -> list[TrackScore]:
        return track_scores(self.benchmark, self.cells)

    def leaderboard(self, track: Track) -> list[TrackScore]:
        """Full runs with no condition: the best first, and those with no average last."""
        sign = 1 if track == Track.CALIBRATION else -1

        def place(score: TrackScore) -> tuple[bool, float]:
            return (True, 0) if isinstance(average := score.average, Undefined) else (False, sign * average)

        return sorted((score for score in self.scores if score.track == track and score.ranked), key=place)

    def differences_from(self, score: TrackScore) -> dict[str, MeanDifference]:
        """The run minus each other run of the leaderboard, paired on the scenes that both pass."""
        rivals = [other for other in self.leaderboard(score.track) if other.run != score.run]
        own = passing_scores(score.cells)
        finished = [] if score.blocked else [other for other in rivals if not other.blocked]
        return {other.run: paired_difference(own, passing_scores(other.cells)) for other in finished}

    @cached_property
    def null(self) -> MatchedNull:
        return matched_null(self.leaderboard(Track.CALIBRATION), self.seed)

    def budget_curve(self, *cells: Cell) -> list[float]:
        """Over those of the cells that pass at K, drawing on their rollouts from K up too."""
        passing = ((cell.run, cell.scene.scene_id) for cell in cells if cell.passes)
        return budget.budget_curve([self._cells_past_budget[key] for key in passing])

    def budget_curves(self, track: Track) -> dict[str, list[float]]:
        scores = (score for score in self.leaderboard(track) if not isinstance(score.average, Undefined))
        return {score.run: self.budget_curve(*score.cells) for score in scores}

    @cached_property
    def _cells_past_budget(self) -> dict[tuple[str, str], Cell]:
        cells = count_cells(self.benchmark, self.verdicts, self.runs, past_budget=True)
        return {(cell.run, cell.scene.scene_id): cell for cell in cells}

    @cached_property
    def trusted_scores(self) -> dict[tuple[Track, str], TrackScore]:
        """Scores with untrusted rollouts left out, by track and run, for the runs that were audited."""
        if "trust" not in self.verdicts:
            return {}
        counted = within_budget(self.benchmark, self.verdicts)
        audited = set(counted["run"][counted["trust"].notna() & (counted["trust"] != "")])
        runs = {run: scenes for run, scenes in self.runs.items() if run in audited}
        cells = count_cells(self.benchmark, sensitivity.without_untrusted(counted), runs) if runs else []
        return {(score.track, score.run): score for score in track_scores(self.benchmark, cells)}

    @cached_property
    def agreement(self) -> Agreement | None:
        return compare_with_judge(self.panels, self.verdicts) if self.panels else None

    @cached_property
    def alpha(self) -> Alpha | None:
        return krippendorff_alpha(self.panels, self.seed) if self.panels else None

    @cached_property
    def human(self) -> HumanScores | None:
        return HumanScores(self.panels, self.runs, self.cells) if self.panels else None

    @cached_property
    def judge_pairs(self) -> dict[tuple[str, str], JudgePair]:
        return {
            (first, second): compare_judges(self.benchmark, self.judges[first], self.judges[second])
            for first, second in combinations(sorted(self.judges), 2)
        }

    @cached_property
    def judge_agreements(self) -> dict[str, Agreement]:
        """Each compared judge against the panels."""
        if not (panels := self.panels):
            return {}
        return {name: compare_with_judge(panels, self.judges[name]) for name in sorted(self.judges)}
