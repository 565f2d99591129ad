"""Importing a benchmark package and its rubrics."""

from dataclasses import asdict, fields
from pathlib import Path

from django.db import transaction
from django.db.models import Q

from evaluation import benchmark as values
from evaluation.formats.package import read_package
from evaluation.phrases import counted, listed
from evaluation.problems import Conflict, Problem
from pawannot.accounts import audit
from pawannot.accounts.models import User
from pawannot.catalog import media
from pawannot.catalog.imported import Imported
from pawannot.catalog.models import Benchmark, Control, Scene
from pawannot.jobs.models import Job, JobKind

# Videos do not depend on these, so they can be mended until someone has answered by them.
RUBRIC_PARTS = {"title", "outcome_rubric", "audit_rubric"}


def import_benchmark(
    *, folder: Path, rubrics: Path | None = None, name: str | None = None, actor: User | None = None
) -> Imported[Benchmark]:
    """A package under a name that is taken replaces the stored one, as far as nothing rests on that."""
    package = read_package(folder, rubrics, name)
    new, warnings = package.benchmark, list(package.warnings)
    images = {
        scene_id: media.store_original(path, media.content_hash(path))
        for scene_id, path in package.source_images.items()
    }
    settings = {"rollouts": new.rollouts, "min_readable": new.min_readable, "notice": new.notice}
    with transaction.atomic():
        benchmarks = Benchmark.objects.select_for_update(no_key=True)
        benchmark, created = benchmarks.get_or_create(name=new.name, defaults=settings)
        if not created:
            changes = changes_to(benchmark, new, images)
            if not changes:
                return Imported(benchmark, f"The benchmark {new.name} is already there, unchanged.", warnings)
            refuse_if_used(benchmark, changes)
            if set(changes) - RUBRIC_PARTS and Control.objects.filter(base__benchmark=benchmark).delete()[0]:
                warnings.append(Problem(folder, None, "the scenes changed, so import the controls again"))
            benchmarks.filter(id=benchmark.id).update(**settings)
            benchmark.refresh_from_db()
        store_scenes(benchmark, new, images)
        verb = "Imported" if created else "Replaced"
        summary = f"{verb} the benchmark {new.name}: {counted(len(new.scenes), 'scene')}"
        audit.record(actor, summary)
    return Imported(benchmark, f"{summary}.", warnings)


def changes_to(benchmark: Benchmark, new: values.Benchmark, images: dict[str, str]) -> dict[str, list[str]]:
    """Each part that differs, with the scenes in which it does."""
    old = benchmark.as_value()
    changes: dict[str, list[str]] = {
        part: []
        for part in ("rollouts", "min_readable", "notice")
        if getattr(old, part) != getattr(new, part)
    }
    if list(old.scenes) != list(new.scenes):
        changes["list_of_scenes"] = sorted(old.scenes.keys() ^ new.scenes.keys())
    for scene_id, image in benchmark.scenes.filter(name__in=new.scenes).values_list("name", "source_image"):
        before, after = old.scenes[scene_id], new.scenes[scene_id]
        parts = [
            part.name for part in fields(before) if getattr(before, part.name) != getattr(after, part.name)
        ]
        for part in parts + ["source_image"] * (Path(image).stem != Path(images[scene_id]).stem):
            changes.setdefault(part, []).append(scene_id)
    return changes


def refuse_if_used(benchmark: Benchmark, changes: dict[str, list[str]]) -> None:
    being_judged = Job.objects.filter(kind=JobKind.VERDICT).values("subject")
    if benchmark.studies.exists():
        use = "a study"
    elif benchmark.runs.filter(Q(rollouts__verdicts__isnull=False) | Q(rollouts__in=being_judged)).exists():
        use = "verdicts"
    elif benchmark.runs.exists() and set(changes) - RUBRIC_PARTS:
        use = "rollouts"
    else:
        return
    what = [
        part.replace("_", " ") + (f" ({listed(scene_ids, most=5)})" if scene_ids else "")
        for part, scene_ids in changes.items()
    ]
    raise Conflict(
        f"The benchmark {benchmark.name} already has {use}, and this package differs in: {', '.join(what)}. "
        "Import it under another name (--name), so that what is stored keeps its meaning."
    )


def store_scenes(benchmark: Benchmark, new: values.Benchmark, images: dict[str, str]) -> None:
    benchmark.scenes.exclude(name__in=new.scenes).delete()
    scenes = [
        Scene(
            benchmark=benchmark,
            name=scene.scene_id,
            position=position,
            source_image=images[scene.scene_id],
            **{part: value for part, value in asdict(scene).items() if part != "scene_id"},
        )
        for position, scene in enumerate(new.scenes.values())
    ]
    parts = [part.name for part in fields(values.Scene) if part.name != "scene_id"]
    Scene.objects.bulk_create(
        scenes,
        update_conflicts=True,
        unique_fields=["benchmark", "name"],
        update_fields=["position", "source_image", *parts],
    )
