"""Filling the demo's home: generate, import, vote."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from django.conf import settings

from evaluation.formats.package import read_package
from evaluation.formats.plans import write_plan
from evaluation.planning.plans import base_plan, oracle_plan
from evaluation.run_names import model_of
from pawannot.catalog.import_benchmark import import_benchmark
from pawannot.catalog.import_controls import import_controls
from pawannot.catalog.import_videos import import_videos
from pawannot.catalog.models import Benchmark
from pawannot.demo.filming import Shoot, Truth, film_cells
from pawannot.demo.simulator import write_package
from pawannot.demo.voting import hold_study

BENCHMARK = "demo"
STEERED = "biased+oracle"
RUNS = ("calibrated", "biased", "collapsed", STEERED)

# Called with what is done, and what there is in all.
Progress = Callable[[int, int], None]


def build(progress: Progress, rollouts: int | None = None) -> None:
    with tempfile.TemporaryDirectory(dir=settings.HOME) as folder:
        workshop = Path(folder)
        package = workshop / "package"
        write_package(package, rollouts=rollouts)
        truth = generate_runs(workshop, progress)

        import_benchmark(folder=package, rubrics=package / "rubrics", name=BENCHMARK, actor=None)
        benchmark = Benchmark.objects.get(name=BENCHMARK)
        import_controls(benchmark=benchmark, path=package / "controls.csv", actor=None)
        for run in RUNS:
            import_videos(
                benchmark=benchmark,
                folder=workshop / run,
                model=run,
                plan=workshop / "oracle.jsonl" if run == STEERED else None,
                actor=None,
            )
        hold_study(benchmark=benchmark, truth=truth, visitors_run=STEERED, workshop=workshop)


def generate_runs(workshop: Path, progress: Progress) -> Truth:
    package = read_package(workshop / "package")
    base, oracle = base_plan(package.benchmark), oracle_plan(package.benchmark)
    write_plan(workshop / "oracle.jsonl", oracle)
    shoots = [
        Shoot(
            package=package,
            generator=model_of(run),
            plan=[line for line in (oracle if run == STEERED else base) if line.scene_id == scene_id],
            output=workshop / run,
            seed=seed,
        )
        for scene_id in package.benchmark.scenes
        for seed, run in enumerate(RUNS)
    ]
    truth: Truth = {}
    for done, cell in enumerate(film_cells(shoots), 1):
        truth |= cell
        progress(done, len(shoots))
    return truth
