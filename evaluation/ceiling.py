"""The human ceiling: how often one annotator agrees with the rest of the panel, beside the judge."""

from dataclasses import dataclass

import numpy as np

from evaluation.coding import Integers
from evaluation.consensus import Panels, State, top_answers
from evaluation.intervals import Rate


@dataclass(frozen=True)
class Ceiling:
    """Both rates are over the same left-out votes."""

    human: Rate
    judge: Rate


def human_ceiling(panels: Panels, verdicts: Integers) -> Ceiling:
    """Leave out each vote of each complete panel in turn, where it and the verdict are labels."""
    usable = (panels.states != State.PENDING) & (verdicts >= 0)
    counts, verdicts = panels.counts[usable], verdicts[usable]
    # Votes for the same label leave the same rest, so each label stands for all of its votes.
    videos, left_out = np.nonzero(counts[:, :-1])
    rest = counts[videos]
    rest[np.arange(len(videos)), left_out] -= 1
    top, _, alone = top_answers(rest)
    votes = counts[videos, left_out] * (alone & (top >= 0))
    total = int(votes.sum())
    return Ceiling(
        human=Rate(total, int(votes[left_out == top].sum())),
        judge=Rate(total, int(votes[verdicts[videos] == top].sum())),
    )
