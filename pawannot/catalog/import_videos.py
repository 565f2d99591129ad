"""Importing a folder of rollouts as a run."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from django.apps import apps
from django.db import transaction
from django.db.models import Q

from evaluation.benchmark import Benchmark as BenchmarkValue
from evaluation.formats.plans import read_plan
from evaluation.formats.rollouts import find_rollouts
from evaluation.formats.text import collecting
from evaluation.generation.record import other_plans
from evaluation.phrases import counted, listed
from evaluation.problems import BadInput, Problem, Refusal
from evaluation.run_names import run_name
from evaluation.video import Undecodable
from pawannot.accounts import audit
from pawannot.accounts.models import User
from pawannot.bulk import chunks, update_rows
from pawannot.catalog import runs
from pawannot.catalog.imported import Imported, lock_benchmark, tally
from pawannot.catalog.models import Benchmark, Rollout, Run, Video
from pawannot.catalog.originals import Progress, keep_originals, save_videos
from pawannot.jobs.models import Job, JobKind


def import_videos(
    *,
    benchmark: Benchmark,
    folder: Path,
    model: str,
    condition: str | None = None,
    plan: Path | None = None,
    scenes: Sequence[str] | None = None,
    training_outcome: str | None = None,
    training_share: float | None = None,
    progress: Progress | None = None,
    actor: User | None = None,
) -> Imported[Run]:
    """A file that cannot be decoded is recorded as failed and named in a warning. The others go in."""
    value = benchmark.as_value()
    name = run_name(model, condition)
    chosen = runs.chosen_scenes(value, scenes or [])
    earlier = benchmark.runs.filter(name=name).values_list("declared_scenes", flat=True).first()
    attempted = chosen or earlier or list(value.scenes)
    check_training(value, attempted, training_outcome, training_share)
    problems: list[Problem] = []
    with collecting(problems):
        files, warnings = find_files(folder, value, attempted)
    with collecting(problems):
        plan_lines = read_plan(plan, value) if plan else []
        problems += other_plans(folder, plan_lines)
    if problems:
        raise BadInput(problems)
    videos = keep_originals(list(files.values()), progress or (lambda done, total: None))
    with transaction.atomic():
        lock_benchmark(benchmark, value)
        run = runs.declare_run(benchmark, name, chosen)
        if training_outcome:
            run.training_outcome, run.training_share = training_outcome, training_share
            run.save(update_fields=["training_outcome", "training_share"])
        if plan:
            runs.apply_plan(run, plan_lines, plan, warnings)
        ids = runs.ensure_rollouts(benchmark, [(name, *slot) for slot in files])
        counts = attach(run, {ids[name, *slot]: path for slot, path in files.items()}, videos, warnings)
        if counts["replaced"] and not plan and run.rollouts.exclude(target="").exists():
            warnings.append(Problem(folder, None, "the new videos keep the old plan's targets; see --plan"))
        brought = run.rollouts.filter(repeat_index__lt=value.rollouts).exclude(video=None, video_error="")
        missing = len(attempted) * value.rollouts - brought.count()
        summary = f"Imported the videos of {name}: {tally(**counts)}"
        summary += f"; {counted(missing, 'rollout')} still missing" if missing else ""
        audit.record(actor, summary)
    return Imported(run, f"{summary}.", warnings)


def check_training(
    benchmark: BenchmarkValue, scene_ids: list[str], outcome: str | None, share: float | None
) -> None:
    if not outcome and share is None:
        return
    if not outcome or share is None or not 0 <= share <= 100:
        raise Refusal("A tuned run needs both its training outcome and that outcome's share, from 0 to 100.")
    labels = dict.fromkeys(label for scene_id in scene_ids for label in benchmark.scenes[scene_id].labels)
    if outcome not in labels:
        raise Refusal(f"The training outcome must be a label of the run's scenes: {listed(labels)}.")


def find_files(
    folder: Path, benchmark: BenchmarkValue, scene_ids: list[str]
) -> tuple[dict[tuple[str, int], Path], list[Problem]]:
    found = find_rollouts(folder, benchmark)
    attempted = set(scene_ids)
    files = {slot: path for slot, path in found.files.items() if slot[0] in attempted}
    others = Counter(path.parent for slot, path in found.files.items() if slot not in files)
    why = f"the run is declared for {listed(scene_ids)} only (--scenes)"
    skipped = [Problem(path, None, f"skipped {counted(n, 'video')}: {why}") for path, n in others.items()]
    if not files:
        message = f"there are no rollouts here; they are named like {scene_ids[0]}/r000.mp4"
        raise BadInput([Problem(folder, None, message), *found.skipped, *skipped])
    return files, found.skipped + skipped


def attach(
    run: Run, paths: dict[int, Path], videos: dict[Path, Video | Undecodable], warnings: list[Problem]
) -> dict[str, int]:
    """Give each rollout its file's video or its error, and count what became of the files."""
    video_ids = save_videos([video for video in videos.values() if isinstance(video, Video)])
    stored = dict(run.rollouts.values_list("id", "video_id"))
    counts = dict.fromkeys(["added", "replaced", "already_there", "failed"], 0)
    updates: list[tuple[int, int | None, str]] = []
    replaced = []
    for rollout_id, path in paths.items():
        video, before = videos[path], stored[rollout_id]
        if isinstance(video, Undecodable):
            counts["failed"] += 1
            # A copy that broke on the way must not cost a good video and its verdicts.
            fate = "the video imported earlier stays" if before else "recorded as failed"
            warnings.append(Problem(path, None, f"cannot be decoded: {video}; {fate}"))
            updates += [] if before else [(rollout_id, None, str(video))]
        elif before == video_ids[video.sha256]:
            counts["already_there"] += 1
        else:
            counts["replaced" if before else "added"] += 1
            updates.append((rollout_id, video_ids[video.sha256], ""))
            replaced += [rollout_id] if before else []
    release(replaced, paths)
    update_rows(Rollout, ["video_id", "video_error"], updates)
    return counts


def release(rollout_ids: list[int], paths: dict[int, Path]) -> None:
    """Drop what was said of these rollouts' old videos, unless a study holds one of them."""
    held: list[int] = []
    for chunk in chunks(rollout_ids):
        rollouts = Rollout.objects.filter(id__in=chunk)
        list(rollouts.select_for_update().values_list("id"))
        in_study = rollouts.filter(Q(panels__isnull=False) | Q(known_clips__isnull=False))
        held += in_study.distinct().order_by("id").values_list("id", flat=True)
        # Jobs first: a call that is under way then finds its job gone, and stores nothing.
        Job.objects.filter(kind=JobKind.VERDICT, subject__in=chunk).delete()
        apps.get_model("judging", "Verdict").objects.filter(rollout_id__in=chunk).delete()
    message = (
        "differs from the video that a study holds; import the changed videos as a new run (--condition)"
    )
    if held:
        raise BadInput([Problem(paths[rollout_id], None, message) for rollout_id in held])
