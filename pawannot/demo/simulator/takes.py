"""A simulated generator's choice of what one rollout will show."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import NDArray

from evaluation.planning.plans import outcome_sentence
from pawannot.demo.simulator.description import described, true_odds

Noise = Callable[[tuple[int, ...]], NDArray[Any]]


@dataclass(frozen=True)
class Take:
    scene_id: str
    outcome: str
    # `dissolves`, `twins`, `drifts` or nothing; and the outcome that the twin or the drift ends in.
    glitch: str
    other_outcome: str
    seed: int


def imagine(generator: str, *, scene_id: str, prompt: str, seed: int, noise: Noise) -> Take:
    habits = described("generators")[generator]
    labels = list(true_odds(scene_id))
    random = np.random.default_rng(seed)

    # The outcome comes from the noise, so that coupled noise spreads a scene's rollouts more evenly.
    shares = np.cumsum(habits["odds"].get(scene_id) or list(true_odds(scene_id).values()))
    outcome = labels[np.searchsorted(shares / shares[-1], NormalDist().cdf(float(noise((1,))[0])))]
    asked_for = [label for label in labels if outcome_sentence(label) in prompt]
    if asked_for and random.random() < habits["obeys"]:
        outcome = asked_for[0]

    chances = list(habits["glitches"].values())
    glitch = random.choice([*habits["glitches"], ""], p=[*chances, 1 - sum(chances)])
    neighbours = [label for index, label in enumerate(labels) if abs(index - labels.index(outcome)) == 1]
    return Take(scene_id, outcome, str(glitch), str(random.choice(neighbours)), seed)
