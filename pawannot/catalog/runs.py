"""Making the runs and rollouts that an import refers to. Call these under `lock_benchmark`."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from django.db.models import QuerySet

from evaluation.benchmark import Benchmark as BenchmarkValue
from evaluation.formats.plans import PlanLine
from evaluation.formats.slots import Vocabularies
from evaluation.formats.values import BadValue
from evaluation.phrases import counted, listed
from evaluation.problems import Conflict, Problem, Refusal
from pawannot.bulk import insert_rows, update_rows
from pawannot.catalog.models import Benchmark, Rollout, Run

# A run's name, a scene id and a repeat index.
Slot = tuple[str, str, int]


def chosen_scenes(benchmark: BenchmarkValue, scenes: Sequence[str]) -> list[str]:
    vocabularies = Vocabularies(benchmark)
    try:
        chosen = {vocabularies.scene(scene_id).scene_id for scene_id in scenes}
    except BadValue as error:
        raise Refusal(f"Choose other scenes: {error}. It has {listed(benchmark.scenes)}.") from None
    return [scene_id for scene_id in benchmark.scenes if scene_id in chosen]


def declare_run(benchmark: Benchmark, name: str, scene_ids: Sequence[str]) -> Run:
    """The run, made if it is new. With no `scene_ids`, it attempts what it did before, or else all scenes."""
    run, _ = Run.objects.get_or_create(benchmark=benchmark, name=name)
    if scene_ids:
        others = benchmark.scenes.exclude(name__in=scene_ids).order_by("position")
        if attempted := others.filter(rollouts__run=run).distinct().values_list("name", flat=True):
            raise Conflict(f"{name} already has rollouts of {listed(attempted)}. Name those scenes too.")
        run.declared_scenes = list(scene_ids) if others.exists() else None
        run.save(update_fields=["declared_scenes"])
    return run


def attempts(run: Run, scene_id: str) -> bool:
    return run.declared_scenes is None or scene_id in run.declared_scenes


def undeclared(run: Run, scene_id: str) -> str:
    return f"the run {run.name} is declared for {listed(run.declared_scenes or [])} only, not for {scene_id}"


def rollout_ids(rollouts: QuerySet[Rollout]) -> dict[Slot, int]:
    rows = rollouts.values_list("run__name", "scene__name", "repeat_index", "id")
    return {(run, scene_id, index): rollout_id for run, scene_id, index, rollout_id in rows}


def ensure_rollouts(benchmark: Benchmark, slots: Iterable[Slot]) -> dict[Slot, int]:
    """The ids of these runs' rollouts. Runs and rollouts that are new are made, with no video."""
    wanted = dict.fromkeys(slots)
    names = dict.fromkeys(name for name, _, _ in wanted)
    Run.objects.bulk_create([Run(benchmark=benchmark, name=name) for name in names], ignore_conflicts=True)
    runs = {name: run_id for name, run_id in benchmark.runs.values_list("name", "id") if name in names}
    rollouts = Rollout.objects.filter(run_id__in=runs.values())
    ids = rollout_ids(rollouts)
    if new := [slot for slot in wanted if slot not in ids]:
        scenes = dict(benchmark.scenes.values_list("name", "id"))
        rows = ((runs[name], scenes[scene_id], index) for name, scene_id, index in new)
        insert_rows(Rollout, ["run_id", "scene_id", "repeat_index"], rows)
        ids = rollout_ids(rollouts)
    return ids


def apply_plan(run: Run, plan: Sequence[PlanLine], path: Path, warnings: list[Problem]) -> None:
    """Every line gets a rollout, video or not: one that is missing counts as not following its target."""
    lines = {
        (run.name, line.scene_id, line.repeat_index): line for line in plan if attempts(run, line.scene_id)
    }
    ids = ensure_rollouts(run.benchmark, lines)
    planned = {ids[slot]: (line.prompt, line.target or "") for slot, line in lines.items()}
    stored = {row[0]: row[1:] for row in run.rollouts.values_list("id", "prompt", "target")}
    changed = [rollout_id for rollout_id in planned if planned[rollout_id] != stored[rollout_id]]
    update_rows(Rollout, ["prompt", "target"], [(rollout_id, *planned[rollout_id]) for rollout_id in changed])
    if replanned := sum(any(stored[rollout_id]) for rollout_id in changed):
        message = (
            f"replaced the earlier plan's prompt or target on {counted(replanned, 'rollout')} of {run.name}"
        )
        warnings.append(Problem(path, None, message))
