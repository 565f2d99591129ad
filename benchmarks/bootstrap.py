"""Alpha's bootstrap over all scenes, beside `krippendorff` called in a loop on `value_counts`."""

import time
from pathlib import Path

import krippendorff
import numpy as np

from benchmarks.comparison import Comparison
from benchmarks.synthetic import PAPER_VIDEOS, synthetic_study
from benchmarks.table import comparison_table
from evaluation.alpha import krippendorff_alpha
from evaluation.consensus import Panels, decide_panels
from evaluation.intervals import RESAMPLES
from evaluation.loading import load_benchmark, load_votes


def in_a_loop(panels: Panels) -> None:
    random = np.random.default_rng(0)
    scenes = [scene.counts for scene in krippendorff_alpha(panels).scenes.values() if scene]
    for _ in range(RESAMPLES):
        for counts in scenes:
            resample = counts[random.integers(0, len(counts), len(counts))]
            krippendorff.alpha(value_counts=resample, level_of_measurement="nominal")


def measure(workspace: Path, scale: float = 1) -> list[Comparison]:
    study = synthetic_study(workspace, round(scale * PAPER_VIDEOS))
    benchmark = load_benchmark(study / "benchmark")
    panels = decide_panels(benchmark, load_votes(study / "votes.csv", benchmark))
    began = time.process_time()
    # A seed that this process cannot have used, so that nothing is remembered from an earlier call.
    interval = krippendorff_alpha(panels, seed=time.time_ns()).interval
    between = time.process_time()
    in_a_loop(panels)
    ours, theirs = between - began, time.process_time() - between
    assert isinstance(interval, tuple), interval
    what = f"{RESAMPLES:,} bootstrap resamples of all scenes' alpha"
    return [Comparison(what, "s of CPU", ours, "krippendorff in a loop", theirs, target=40)]


if __name__ == "__main__":
    print(comparison_table(measure(Path(".cache/bench"))))
