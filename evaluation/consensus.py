"""From votes to panels and their decisive labels."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np
import pandas as pd

from evaluation import coding
from evaluation.answers import ROLLOUT_KEY, UNREADABLE
from evaluation.benchmark import Benchmark
from evaluation.formats.slots import slot_name
from evaluation.problems import Refusal
from evaluation.rule import Rule


class State(StrEnum):
    PENDING = "pending"
    UNDECIDED = "undecided"
    NO_OUTCOME = "no_outcome"
    DECISIVE = "decisive"


@dataclass(frozen=True, eq=False)
class Panels:
    """A study's videos. Row i of every field belongs to row i of `rollouts`."""

    benchmark: Benchmark
    rule: Rule
    # ROLLOUT_KEY, sorted by run, scene and index.
    rollouts: pd.DataFrame
    # The scene's position in the benchmark.
    scenes: coding.Integers
    # Votes for each label's position, and in the last column for no outcome.
    counts: coding.Integers
    # The top answer's code and its votes, whether or not it decides.
    top: coding.Integers
    top_votes: coding.Integers
    states: "pd.Categorical[str]"

    @property
    def state_counts(self) -> dict[str, int]:
        return {state.value: int((self.states == state).sum()) for state in State}

    def table(self) -> pd.DataFrame:
        """A tidy table in the shape of a judge's, with `state`, `votes` and `top_votes` beside `answer`.

        The answer is the decisive label, missing while the panel is pending, and otherwise `unreadable`:
        in a score, an undecided panel counts as no outcome.
        """
        spellings = np.full((len(self.benchmark.scenes), self.counts.shape[1]), UNREADABLE, object)
        for row, scene in zip(spellings, self.benchmark.scenes.values(), strict=True):
            row[: len(scene.labels)] = scene.labels
        answers = spellings[self.scenes, np.where(self.states == State.DECISIVE, self.top, -1)]
        answers[self.states == State.PENDING] = None
        votes = self.counts.sum(axis=1)
        return self.rollouts.assign(answer=answers, state=self.states, votes=votes, top_votes=self.top_votes)


def top_answers(counts: coding.Integers) -> tuple[coding.Integers, coding.Integers, coding.Flags]:
    """Each row's top answer as a code, its votes, and whether it is alone at the top."""
    votes = counts.max(axis=1)
    column = counts.argmax(axis=1)
    codes = np.where(column == counts.shape[1] - 1, coding.NO_OUTCOME_CODE, column)
    return codes, votes, (counts == votes[:, None]).sum(axis=1) == 1


def decide_panels(
    benchmark: Benchmark, votes: pd.DataFrame, rule: Rule | None = None, videos: pd.DataFrame | None = None
) -> Panels:
    """Apply the rule to a tidy table of votes. `videos` lists the study's rollouts, voted on or not."""
    rule = rule or Rule()
    votes = coding.within_budget(benchmark, votes)
    videos = votes if videos is None else coding.within_budget(benchmark, videos)
    video_codes, vote_codes = coding.rollout_codes(benchmark, videos, votes)
    distinct, first = np.unique(video_codes, return_index=True)
    rollouts = videos[ROLLOUT_KEY].iloc[first].reset_index(drop=True)
    panel_of_vote = np.asarray(pd.Index(distinct).get_indexer(pd.Index(vote_codes)), np.int64)
    if "annotator" in votes:
        _refuse_double_votes(votes, vote_codes)
    counts = coding.count_answers(
        benchmark, panel_of_vote, len(distinct), coding.answer_codes(benchmark, votes)
    )
    cast = counts.sum(axis=1)
    if cast.max(initial=0) > rule.panel_size:
        raise Refusal(f"A video has {cast.max()} votes, and the panel size is {rule.panel_size}.")
    top, top_votes, alone = top_answers(counts)
    first_that_fits = np.select(
        [cast < rule.panel_size, ~alone | (top_votes < rule.min_votes), top == coding.NO_OUTCOME_CODE],
        [0, 1, 2],
        3,
    )
    states = pd.Categorical.from_codes(first_that_fits, pd.Index([state.value for state in State]))
    return Panels(
        benchmark, rule, rollouts, coding.scene_codes(benchmark, rollouts), counts, top, top_votes, states
    )


def _refuse_double_votes(votes: pd.DataFrame, vote_codes: coding.Integers) -> None:
    again = pd.DataFrame({"rollout": vote_codes, "annotator": votes["annotator"].array}).duplicated()
    if again.any():
        vote = votes.iloc[int(again.argmax())]
        raise Refusal(f"{vote['annotator']} votes more than once on {slot_name(*vote[ROLLOUT_KEY])}.")
