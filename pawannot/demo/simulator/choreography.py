"""Where the object is in each frame of a take, glitches included."""

from typing import NamedTuple

import numpy as np

from pawannot.demo.simulator.description import true_odds
from pawannot.demo.simulator.stage import FPS, FRAMES, SETTLED, Motion, Times
from pawannot.demo.simulator.stages import stage_of
from pawannot.demo.simulator.takes import Take


class Pose(NamedTuple):
    place: complex
    turn: float
    opacity: float


def choreograph(take: Take) -> list[list[Pose]]:
    """Each frame's poses: one, but two where the object doubles and none where it has gone."""
    random = np.random.default_rng([take.seed, 1])
    labels = list(true_odds(take.scene_id))
    clock = np.arange(FRAMES) / FPS
    # Each take waits a moment of its own, and runs at a pace of its own.
    times = ((clock - random.uniform(0.05, 0.2)) * random.uniform(1, 1.08)).clip(0)

    def move(label: str, times: Times) -> Motion:
        return stage_of(take.scene_id).move(labels.index(label), times, random)

    def fade_in(start: float, seconds: float) -> Times:
        return ((clock - start) / seconds).clip(0, 1)

    layers = [(move(take.outcome, times), np.ones(FRAMES))]
    if take.glitch == "dissolves":
        layers = [(layers[0][0], 1 - fade_in(random.uniform(0.1, 0.25), 0.3))]
    elif take.glitch == "twins":
        layers.append((move(take.other_outcome, times), fade_in(0.2, 0.5) * random.uniform(0.5, 1)))
    elif take.glitch == "drifts":
        gone = fade_in(SETTLED + random.uniform(0.2, 0.45), 0.3)
        layers = [(layers[0][0], 1 - gone), (move(take.other_outcome, np.full(FRAMES, SETTLED)), gone)]
    return [
        [
            Pose(motion.places[frame], motion.turns[frame], opacity[frame])
            for motion, opacity in layers
            if opacity[frame]
        ]
        for frame in range(FRAMES)
    ]
