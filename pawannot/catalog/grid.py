"""Which of a run's videos are there: present, missing, failed, or byte-identical to another."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum

from django.db.models import Count, F, Max, Min, Q, QuerySet

from pawannot.catalog.models import Benchmark, Rollout, Run


class SlotState(StrEnum):
    PRESENT = "present"
    IDENTICAL = "identical"
    FAILED = "failed"
    MISSING = "missing"


@dataclass(frozen=True)
class Slot:
    repeat_index: int
    state: SlotState
    rollout: int | None = None
    # Why it failed, or which rollout it is identical to.
    note: str = ""

    @property
    def description(self) -> str:
        return f"r{self.repeat_index:03d}: {self.note or self.state}"


@dataclass(frozen=True)
class SceneRow:
    scene_id: str
    slots: list[Slot]

    @property
    def first_rollout(self) -> int | None:
        return next((slot.rollout for slot in self.slots if slot.rollout), None)

    @property
    def faults(self) -> str:
        found: Counter[SlotState] = Counter(
            slot.state for slot in self.slots if slot.state != SlotState.PRESENT
        )
        return ", ".join(f"{found[state]} {state}" for state in SlotState if found[state])


def slot_totals(grid: list[SceneRow]) -> dict[str, int]:
    found = Counter(slot.state for row in grid for slot in row.slots)
    return {state.value: found[state] for state in SlotState}


def run_grid(run: Run) -> list[SceneRow]:
    """A row a scene, with its K slots and any rollouts past K."""
    scenes = run.benchmark.scenes.order_by("position")
    if run.declared_scenes is not None:
        scenes = scenes.filter(name__in=run.declared_scenes)
    empty = {index: Slot(index, SlotState.MISSING) for index in range(run.benchmark.rollouts)}
    slots = {name: dict(empty) for name in scenes.values_list("name", flat=True)}
    twins = twin_names(run)
    rollouts = run.rollouts.filter(scene__in=scenes).order_by("repeat_index")
    for rollout, scene_id, index, video, error in rollouts.values_list(
        "id", "scene__name", "repeat_index", "video_id", "video_error"
    ):
        if video is None:
            slot = Slot(index, SlotState.FAILED if error else SlotState.MISSING, rollout, error)
        elif video in twins:
            twin = next(name for other, name in twins[video] if other != rollout)
            slot = Slot(index, SlotState.IDENTICAL, rollout, f"The same bytes as {twin}")
        else:
            slot = Slot(index, SlotState.PRESENT, rollout)
        slots[scene_id][index] = slot
    return [SceneRow(scene_id, list(row.values())) for scene_id, row in slots.items()]


def twin_names(run: Run) -> dict[int, list[tuple[int, str]]]:
    """For each of the run's videos that the benchmark holds more than once, two rollouts that have it."""
    peers = Rollout.objects.filter(run__benchmark=run.benchmark_id, video__in=run.rollouts.values("video"))
    shared = peers.values("video").annotate(copies=Count("id")).filter(copies__gt=1)
    first, last = (shared.annotate(end=end("id")).values("end") for end in (Min, Max))
    ends = Rollout.objects.filter(Q(id__in=first) | Q(id__in=last))
    names = rollout_names(ends)
    twins: dict[int, list[tuple[int, str]]] = {}
    for rollout, video in Rollout.objects.filter(id__in=names).order_by("id").values_list("id", "video_id"):
        twins.setdefault(video, []).append((rollout, names[rollout]))
    return twins


def rollout_names(rollouts: QuerySet[Rollout]) -> dict[int, str]:
    named = rollouts.select_related("run", "scene").only("run__name", "scene__name", "repeat_index")
    return {rollout.id: str(rollout) for rollout in named}


@dataclass(frozen=True)
class RunTally:
    id: int
    name: str
    expected: int
    videos: int
    failed: int

    @property
    def missing(self) -> int:
        return max(self.expected - self.videos - self.failed, 0)


@dataclass(frozen=True)
class BenchmarkTally:
    id: int
    name: str
    scenes: int
    rollouts: int
    runs: list[RunTally]


def benchmark_tallies() -> list[BenchmarkTally]:
    """Every benchmark, with how many of each run's first K rollouts have a video."""
    tallies = {
        found.id: BenchmarkTally(found.id, found.name, found.scene_count, found.rollouts, [])
        for found in Benchmark.objects.annotate(scene_count=Count("scenes")).order_by("name")
    }
    within_k = Q(rollouts__repeat_index__lt=F("benchmark__rollouts"))
    failed = within_k & Q(rollouts__video=None, rollouts__video_error__gt="")
    runs = Run.objects.filter(benchmark__in=tallies).annotate(
        videos=Count("rollouts__video", filter=within_k), failed=Count("rollouts", filter=failed)
    )
    for run in runs.order_by("name"):
        benchmark = tallies[run.benchmark_id]
        scenes = benchmark.scenes if run.declared_scenes is None else len(run.declared_scenes)
        benchmark.runs.append(RunTally(run.id, run.name, scenes * benchmark.rollouts, run.videos, run.failed))
    return list(tallies.values())
