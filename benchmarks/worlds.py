"""Simulated generators, judges and annotators with a known truth. Each yields intervals and targets."""

from collections.abc import Iterator

import numpy as np

from evaluation.alpha import Alpha, SceneVotes
from evaluation.benchmark import Scene, Track
from evaluation.cells import Cell, tvd
from evaluation.coding import Floats, Integers
from evaluation.intervals import Interval, Rate, mean_difference
from evaluation.metrics import TrackScore
from evaluation.robustness.rerun import rerun_interval
from evaluation.undefined import Undefined

Random = np.random.Generator
Trial = tuple[Interval | Undefined, float]

# How evenly a generator spreads its outcomes (None: as the reference does), and its share of readable ones.
GENERATORS = {
    "calibrated": (None, (0.6, 1.0)),
    "biased": (0.7, (0.6, 1.0)),
    "collapsed": (0.1, (0.6, 1.0)),
    "near the gate": (0.7, (0.3, 0.6)),
}
# Labels a scene, about as in the released benchmark.
VOCABULARIES = {Track.CALIBRATION: (2, 2, 2, 2, 3, 4, 5, 6, 11), Track.COVERAGE: (4, 5, 6, 6, 7, 8, 9, 10)}
# A new world is drawn this often, so that no case rests on one lucky choice of probabilities.
TRIALS_A_WORLD = 50
POPULATION = 4000


def answer_chances(random: Random, labels: int, kind: str = "biased") -> Floats:
    """The chance of each label, and last of no outcome."""
    evenness, readable_range = GENERATORS[kind]
    readable = random.uniform(*readable_range)
    shares = np.full(labels, 1 / labels) if evenness is None else random.dirichlet([evenness] * labels)
    return np.append(readable * shares, 1 - readable)


def make_cell(track: Track, name: str, answers: Integers, rollouts: int = 50) -> Cell:
    *counts, no_outcome = answers.tolist()
    reference = (1 / len(counts),) * len(counts) if track == Track.CALIBRATION else None
    scene = Scene(name, track, tuple(map(str, range(len(counts)))), reference)
    return Cell("run", scene, tuple(counts), no_outcome, rollouts, 2 * rollouts // 5)


def reruns(kind: str, scenes: int, rollouts: int, random: Random) -> Iterator[Trial]:
    """The target is the expected track average of a rerun at the same K."""
    track = Track.CALIBRATION
    while True:
        chances = [
            answer_chances(random, labels, kind) for labels in random.choice(VOCABULARIES[track], scenes)
        ]
        total, passing = np.zeros(POPULATION), np.zeros(POPULATION)
        for chance in chances:
            counts = random.multinomial(rollouts, chance, POPULATION)[:, :-1]
            passes = counts.sum(axis=1) >= 2 * rollouts // 5
            total[passes] += tvd(counts[passes], [1 / counts.shape[1]] * counts.shape[1])
            passing += passes
        target = float(np.mean(total[passing > 0] / passing[passing > 0]))
        for _ in range(TRIALS_A_WORLD):
            drawn = (random.multinomial(rollouts, chance) for chance in chances)
            cells = tuple(make_cell(track, str(n), answers, rollouts) for n, answers in enumerate(drawn))
            yield rerun_interval(TrackScore("run", track, cells, full=True)), target


def matches(videos: int, rate: float, random: Random) -> Iterator[Trial]:
    """The target is the chance that a clear video is a match."""
    while True:
        yield Rate(videos, int(random.binomial(videos, rate))).interval, 100 * rate


def studies(scenes: int, videos: int, skill: float, random: Random) -> Iterator[Trial]:
    """A vote is the truth, with a chance that varies by video, or else any answer. The target is alpha."""
    low, high = 2 * skill - min(1.0, skill + 0.25), min(1.0, skill + 0.25)
    vocabularies = [labels for sizes in VOCABULARIES.values() for labels in sizes]
    while True:
        chances = [answer_chances(random, labels) for labels in random.choice(vocabularies, scenes)]
        # Two votes on one video are both the truth with this chance, and on two videos they are independent.
        both_right = (low**2 + low * high + high**2) / 3
        observed = sum((1 - both_right) * (1 - 1 / len(chance)) for chance in chances)
        expected = sum(1 - ((skill * chance + (1 - skill) / len(chance)) ** 2).sum() for chance in chances)
        for _ in range(TRIALS_A_WORLD):
            voted: dict[str, SceneVotes | None] = {}
            for n, chance in enumerate(chances):
                truth, right = random.multinomial(1, chance, videos), random.uniform(low, high, (videos, 1))
                counts = random.multinomial(7, right * truth + (1 - right) / len(chance))
                voted[str(n)] = SceneVotes(str(n), len(chance), counts.tobytes())
            yield Alpha(voted).interval, 1 - observed / expected


def audits(track: Track, cells: int, random: Random) -> Iterator[Trial]:
    """The judge gives a random answer on 5 to 20% of the videos. The target is the mean over all cells."""

    def difference(error_rate: float) -> float | None:
        human = random.multinomial(50, answer_chances(random, random.choice(VOCABULARIES[track])))
        wrong = random.binomial(human, error_rate)
        judge = human - wrong + random.multinomial(wrong.sum(), [1 / len(human)] * len(human))
        return score_difference(track, human, judge)

    while True:
        error_rate = random.uniform(0.05, 0.2)
        yield from samples_of([difference(error_rate) for _ in range(500)], cells, random)


def rivals(track: Track, scenes: int, random: Random) -> Iterator[Trial]:
    """A biased run minus a collapsed one. The target is the mean over all scenes that could be drawn."""

    def difference(labels: int) -> float | None:
        both = (
            random.multinomial(50, answer_chances(random, labels, kind)) for kind in ("biased", "collapsed")
        )
        return score_difference(track, *both)

    while True:
        yield from samples_of(
            [difference(labels) for labels in random.choice(VOCABULARIES[track], 500)], scenes, random
        )


def score_difference(track: Track, *answers: Integers) -> float | None:
    first, second = (make_cell(track, "scene", each).score for each in answers)
    return None if isinstance(first, Undefined) or isinstance(second, Undefined) else first - second


def samples_of(differences: list[float | None], size: int, random: Random) -> Iterator[Trial]:
    population = [difference for difference in differences if difference is not None]
    for _ in range(TRIALS_A_WORLD):
        yield mean_difference(random.choice(population, size).tolist()).interval, float(np.mean(population))
