"""The visitor's three accounts, and the simulated annotators."""

import random
from dataclasses import dataclass

from evaluation.answers import OUT_OF_SCHEMA, UNREADABLE
from pawannot.accounts.models import Role
from pawannot.demo.simulator.description import true_odds
from pawannot.demo.simulator.takes import Take

VISITORS: dict[str, str] = {role: f"demo-{role}" for role in Role.values}


@dataclass(frozen=True)
class SimulatedAnnotator:
    name: str
    # The chance of pressing any key at all, and the usual time to an answer.
    slips: float
    seconds: float

    def answer(self, take: Take, rng: random.Random) -> str:
        if rng.random() < self.slips:
            return rng.choice([*true_odds(take.scene_id), UNREADABLE])
        # Glitches divide people, as they do in real studies.
        readings = {
            "": {take.outcome: 1},
            "dissolves": {UNREADABLE: 8, OUT_OF_SCHEMA: 1},
            "twins": {OUT_OF_SCHEMA: 5, take.outcome: 4, take.other_outcome: 1},
            "drifts": {take.outcome: 6, take.other_outcome: 3, UNREADABLE: 1},
        }[take.glitch]
        return rng.choices(list(readings), list(readings.values()))[0]

    def milliseconds(self, rng: random.Random) -> int:
        return round(1000 * self.seconds * rng.lognormvariate(0, 0.2))


# The third is careless, to give the quality page somebody to find.
HABITS = [
    (0.02, 5.2),
    (0.05, 4.6),
    (0.5, 1.4),
    (0.03, 6.8),
    (0.08, 4.3),
    (0.04, 5.5),
    (0.06, 4.9),
    (0.03, 7.5),
]
ANNOTATORS = [SimulatedAnnotator(f"simulated-{n:02d}", *habits) for n, habits in enumerate(HABITS, 1)]
