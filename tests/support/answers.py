"""Small benchmarks and tidy tables, with no database."""

import pandas as pd
from hypothesis import strategies

from evaluation.answers import ROLLOUT_KEY
from evaluation.benchmark import Benchmark, Scene, Track
from evaluation.report import Report

COIN = Scene("coin", Track.CALIBRATION, ("heads", "tails"), (0.5, 0.5), group="toss")
DIE = Scene("die", Track.CALIBRATION, ("1", "01", "NA"), (0.5, 0.25, 0.25), group="roll")
CUP = Scene("cup", Track.COVERAGE, ("in", "rim", "miss", "nan"), group="collision")
LETTERS = {"h": "heads", "t": "tails", "u": "unreadable", "o": "out_of_schema", "-": None}


def benchmark_of(*scenes, rollouts=4, min_readable=2, notice=""):
    return Benchmark("bench", {scene.scene_id: scene for scene in scenes}, rollouts, min_readable, notice)


def spelled(answers):
    """A coin's answers may be written as letters: `hhtu`."""
    return [LETTERS[letter] for letter in answers] if isinstance(answers, str) else answers


def verdicts_of(**runs):
    """`run={scene_id: answers}`, each answer under the next index."""
    rows = [
        (run, scene_id, index, answer)
        for run, cells in runs.items()
        for scene_id, answers in cells.items()
        for index, answer in enumerate(spelled(answers))
    ]
    return pd.DataFrame(rows, columns=[*ROLLOUT_KEY, "answer"])


def votes_of(*panels, run="a", scene_id="coin"):
    """Each panel is the votes on the next index."""
    rows = [
        (run, scene_id, index, f"tester-{seat}", answer)
        for index, panel in enumerate(panels)
        for seat, answer in enumerate(spelled(panel))
    ]
    return pd.DataFrame(rows, columns=[*ROLLOUT_KEY, "annotator", "answer"])


def coin_report(verdicts, *panels, **options):
    benchmark = benchmark_of(COIN, rollouts=len(panels), min_readable=1)
    return Report(benchmark, verdicts_of(a={"coin": verdicts}), votes_of(*panels), **options)


@strategies.composite
def studies(draw):
    """A benchmark, verdicts and votes, with failures, short panels and rollouts that nobody voted on."""
    random = draw(strategies.randoms(use_true_random=True))
    scenes = (COIN, DIE, CUP)
    verdicts, votes = {}, [votes_of()]
    for run in draw(strategies.sampled_from(["a", "ab"])):
        verdicts[run] = {}
        for scene in scenes:
            answers = [*scene.labels * 4, *scene.answers]
            verdicts[run][scene.scene_id] = random.choices(answers * 3 + [None], k=4)
            panels = [random.choices(answers, k=random.choice([0, 1, 3, *[7] * 12])) for _ in range(4)]
            votes.append(votes_of(*panels, run=run, scene_id=scene.scene_id))
    return benchmark_of(*scenes), verdicts_of(**verdicts), pd.concat(votes, ignore_index=True)
