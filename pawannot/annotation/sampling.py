"""Which videos a study holds, and in what order they are labelled."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby

from evaluation.problems import Refusal
from pawannot.catalog.models import Benchmark, Rollout

# A scene's position in the package, and a run's name.
Cell = tuple[int, str]


def draw_sample(
    *,
    benchmark: Benchmark,
    per_scene: int | None = None,
    cells: int | None = None,
    runs: Sequence[str] = (),
    seed: int = 0,
) -> list[int]:
    """Rollout ids in labelling order: every video, so many a scene, or whole cells, of `runs` or of all."""
    if per_scene is not None and cells is not None:
        raise Refusal("Sample either so many videos a scene or whole cells, not both.")
    if any(size is not None and size < 1 for size in (per_scene, cells)):
        raise Refusal("A sample's size is at least 1.")
    videos = videos_by_cell(benchmark, runs)
    rng = random.Random(seed)
    if cells is not None:
        videos = whole_cells(videos, cells, benchmark.rollouts, rng)
    elif per_scene is not None:
        videos = balanced_over_runs(videos, per_scene, rng)
    return in_labelling_order(((scene, id_) for (scene, _), ids in videos.items() for id_ in ids), seed)


def in_labelling_order(rollouts: Iterable[tuple[int, int]], seed: int) -> list[int]:
    """From (scene position, rollout id) to ids in blocks of one scene, with the runs shuffled inside."""
    shuffled = list(rollouts)
    random.Random(seed).shuffle(shuffled)
    return [rollout_id for _, rollout_id in sorted(shuffled, key=lambda rollout: rollout[0])]


def videos_by_cell(benchmark: Benchmark, runs: Sequence[str]) -> dict[Cell, list[int]]:
    names = dict(benchmark.runs.values_list("id", "name"))
    if unknown := sorted(set(runs) - set(names.values())):
        raise Refusal(f"There is no run named {', '.join(map(repr, unknown))}.")
    rollouts = Rollout.objects.filter(
        run__in=[run_id for run_id, name in names.items() if not runs or name in runs],
        video__isnull=False,
        repeat_index__lt=benchmark.rollouts,
    )
    videos = defaultdict(list)
    for scene, run_id, id_ in rollouts.order_by("repeat_index").values_list("scene__position", "run", "id"):
        videos[scene, names[run_id]].append(id_)
    if not videos:
        raise Refusal("There are no videos to label. Import some first.")
    # Sorted here and not by the database, whose collation would change what a seed draws.
    return dict(sorted(videos.items()))


def whole_cells(
    videos: dict[Cell, list[int]], count: int, rollouts: int, rng: random.Random
) -> dict[Cell, list[int]]:
    whole = [cell for cell, ids in videos.items() if len(ids) == rollouts]
    if len(whole) < count:
        raise Refusal(f"Only {len(whole)} cells have all {rollouts} videos, so {count} cannot be drawn.")
    return {cell: videos[cell] for cell in rng.sample(whole, count)}


def balanced_over_runs(
    videos: dict[Cell, list[int]], per_scene: int, rng: random.Random
) -> dict[Cell, list[int]]:
    """Deal each scene's videos round the runs. What does not divide evenly goes to the runs with fewest."""
    sample = defaultdict(list)
    drawn: Counter[str] = Counter()
    for _, scene_cells in groupby(videos, key=lambda cell: cell[0]):
        cells = sorted(scene_cells, key=lambda cell: (drawn[cell[1]], rng.random()))
        deck = [
            (round_, turn, id_)
            for turn, cell in enumerate(cells)
            for round_, id_ in enumerate(rng.sample(videos[cell], len(videos[cell])))
        ]
        for _, turn, id_ in sorted(deck)[:per_scene]:
            sample[cells[turn]].append(id_)
            drawn[cells[turn][1]] += 1
    return sample
