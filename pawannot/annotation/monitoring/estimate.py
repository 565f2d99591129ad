"""What a study would cost in votes and hours, before it is created."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from django.db.models import Avg

from pawannot.annotation.models import Task
from pawannot.annotation.sampling import draw_sample
from pawannot.annotation.studies import LARGEST_PANEL
from pawannot.catalog.models import Benchmark, Rollout
from pawannot.checks import check_range

# Until people have been timed: a clip is watched once, and then answered in this time.
SECONDS_TO_ANSWER = 3
FEWEST_TIMINGS = 50
MOST_TIMINGS = 2000


@dataclass(frozen=True)
class StudyEstimate:
    videos: int
    votes: int
    seconds_per_clip: float
    # Whether that is the median of annotators' latest answers on this benchmark, or a guess.
    is_measured: bool
    hours: float
    # If exactly a panel's worth of people share the work.
    hours_per_annotator: float


def estimate_study(
    *,
    benchmark: Benchmark,
    per_scene: int | None = None,
    cells: int | None = None,
    runs: Sequence[str] = (),
    panel_size: int = 7,
) -> StudyEstimate:
    check_range("The panel size", panel_size, 1, LARGEST_PANEL)
    videos = len(draw_sample(benchmark=benchmark, per_scene=per_scene, cells=cells, runs=runs))
    latest = Task.objects.filter(milliseconds__isnull=False).order_by("-id")[:MOST_TIMINGS]
    timings = [
        milliseconds
        for milliseconds, benchmark_id in latest.values_list("milliseconds", "rollout__scene__benchmark")
        if milliseconds and benchmark_id == benchmark.id
    ]
    is_measured = len(timings) >= FEWEST_TIMINGS
    if is_measured:
        seconds = median(timings) / 1000
    else:
        rollouts = Rollout.objects.filter(run__benchmark=benchmark)
        seconds = rollouts.aggregate(length=Avg("video__seconds"))["length"] + SECONDS_TO_ANSWER
    hours = videos * seconds / 3600
    return StudyEstimate(videos, videos * panel_size, seconds, is_measured, hours * panel_size, hours)
