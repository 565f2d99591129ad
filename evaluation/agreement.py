"""How often a judge's verdict is the panel's decisive label."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from evaluation import coding
from evaluation.benchmark import Track
from evaluation.ceiling import Ceiling, human_ceiling
from evaluation.consensus import Panels, State
from evaluation.intervals import Rate
from evaluation.phrases import counted

CAVEAT = (
    "Clear-outcome agreement counts only videos where both the panel and the judge name an outcome. "
    "It is not accuracy over all videos, and it does not validate TVD, Coverage or rankings."
)

# Every video outside the headline is counted once, under the first of these that fits.
EXCLUSIONS = {
    "pending": "Panel not complete",
    "undecided": "Panel undecided",
    "no_outcome": "Panel saw no outcome",
    "judge_missing": "No verdict yet",
    "judge_no_outcome": "Judge saw no outcome",
}
# Where a video ends up: an exclusion, or one of the two kinds of clear video.
FATE_NAMES = {**EXCLUSIONS, "mismatch": "Judge differs", "match": "Judge agrees"}
FATES = list(FATE_NAMES)
# What is left after each fate has been taken out.
STAGES = {
    "pending": "Panel complete",
    "undecided": "Panel decided",
    "no_outcome": "Decisive label",
    "judge_missing": "Has a verdict",
    "judge_no_outcome": "Clear on both sides",
    "mismatch": "Exact match",
}
_MISMATCH, _MATCH = FATES.index("mismatch"), FATES.index("match")


@dataclass(frozen=True)
class Stage:
    """A step of the funnel: the videos that are left, and those that it took out."""

    name: str
    videos: int
    fate: str = ""
    lost: int = 0


@dataclass(frozen=True, eq=False)
class Agreement:
    panels: Panels
    # The code of each panel's verdict.
    verdicts: coding.Integers

    @cached_property
    def fates(self) -> coding.Integers:
        """Each video's position in FATES."""
        states, verdicts = self.panels.states, self.verdicts
        conditions = [
            states == State.PENDING,
            states == State.UNDECIDED,
            states == State.NO_OUTCOME,
            verdicts == coding.NO_ANSWER_CODE,
            verdicts == coding.NO_OUTCOME_CODE,
            verdicts != self.panels.top,
        ]
        return np.select(conditions, list(range(len(conditions))), _MATCH)

    @property
    def clear(self) -> Rate:
        return self._rate(np.ones(len(self.fates), bool))

    @property
    def excluded(self) -> dict[str, int]:
        return dict(zip(EXCLUSIONS, np.bincount(self.fates, minlength=len(FATES)).tolist(), strict=False))

    @property
    def caveat(self) -> str:
        """What to say wherever the figure is shown."""
        lacking = {"pending": "a complete panel", "judge_missing": "a verdict"}
        gaps = [
            f"{what} on {counted(n, 'video')}" for fate, what in lacking.items() if (n := self.excluded[fate])
        ]
        return f"{CAVEAT} Not final: it lacks {' and '.join(gaps)}." if gaps else CAVEAT

    @property
    def funnel(self) -> list[Stage]:
        """From all of the study's videos down to the matches."""
        stages = [Stage("In the study", len(self.fates))]
        for fate, name in STAGES.items():
            lost = int((self.fates == FATES.index(fate)).sum())
            stages.append(Stage(name, stages[-1].videos - lost, fate, lost))
        return stages

    @property
    def tiers(self) -> dict[str, Rate]:
        tiers = self.panels.rule.tiers.items()
        return {tier: self._rate(np.isin(self.panels.top_votes, votes)) for tier, votes in tiers}

    @property
    def by_scene(self) -> dict[str, Rate]:
        return self._rates(self.panels.scenes, list(self.panels.benchmark.scenes))

    @property
    def by_track(self) -> dict[str, Rate]:
        tracks = np.array([list(Track).index(scene.track) for scene in self.panels.benchmark.scenes.values()])
        return self._rates(tracks[self.panels.scenes], [track.value for track in Track])

    @property
    def by_run(self) -> dict[str, Rate]:
        runs = self.panels.rollouts["run"]
        names = sorted(runs.unique())
        return self._rates(coding.positions(runs, names), names)

    def confusion(self, scene_id: str) -> coding.Integers:
        """Videos by the panel's answer (rows) and the verdict (columns): the labels, then no outcome.

        Pending and undecided panels and missing verdicts have no answer, and are left out.
        """
        panels = self.panels
        side = len(panels.benchmark.scenes[scene_id].labels) + 1
        chosen = np.flatnonzero(panels.scenes == list(panels.benchmark.scenes).index(scene_id))
        decided = self.fates[chosen] > FATES.index("undecided")
        chosen = chosen[decided & (self.verdicts[chosen] != coding.NO_ANSWER_CODE)]
        places = panels.top[chosen] % side * side + self.verdicts[chosen] % side
        return np.bincount(places, minlength=side * side).reshape(side, side)

    @cached_property
    def ceiling(self) -> Ceiling:
        return human_ceiling(self.panels, self.verdicts)

    def _rate(self, chosen: coding.Flags) -> Rate:
        fates = self.fates[chosen]
        return Rate(int((fates >= _MISMATCH).sum()), int((fates == _MATCH).sum()))

    def _rates(self, groups: coding.Integers, names: list[str]) -> dict[str, Rate]:
        """The rate of each group that has a video in the study."""
        everything, clear, matches = (
            np.bincount(groups[self.fates >= least], minlength=len(names)).tolist()
            for least in (0, _MISMATCH, _MATCH)
        )
        return {name: Rate(clear[n], matches[n]) for n, name in enumerate(names) if everything[n]}


def compare_with_judge(panels: Panels, verdicts: pd.DataFrame) -> Agreement:
    """Set a tidy table of verdicts beside a study's panels."""
    return Agreement(panels, coding.codes_for(panels.benchmark, panels.rollouts, verdicts))
