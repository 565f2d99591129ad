"""The `upload` job: run the import on the staged files, keep what it said, and remove them."""

import logging
import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from django.db import OperationalError

from evaluation.phrases import counted
from evaluation.problems import MOST_PROBLEMS_SHOWN, BadInput, Problem, Refusal
from pawannot.annotation.import_votes import import_votes
from pawannot.catalog.import_benchmark import import_benchmark
from pawannot.catalog.import_controls import import_controls
from pawannot.catalog.import_videos import import_videos
from pawannot.catalog.imported import Imported
from pawannot.jobs.queue import Shift
from pawannot.judging.import_rows import import_rows
from pawannot.uploads import staging
from pawannot.uploads.models import StagedFile, Upload

logger = logging.getLogger(__name__)

OUTCOME = ("state", "summary", "problems", "benchmark", "run")


def import_uploads(shift: Shift) -> None:
    """Each step can be repeated, so after a crash the job carries on where it stopped."""
    while claimed := shift.claim():
        (upload_id,) = claimed
        waiting = Upload.objects.filter(id=upload_id, state=Upload.State.IMPORTING)
        if upload := waiting.first():
            try:
                import_upload(upload)
            except OperationalError:
                raise
            except Exception as error:
                # Left in the queue, the job would fail again for ever, and hold up every later upload.
                logger.exception("Upload %d could not be imported", upload_id)
                upload.state, upload.summary = Upload.State.REFUSED, f"The import failed: {error}"
            waiting.update(**{field: getattr(upload, field) for field in OUTCOME})
        staging.remove_staged(upload_id)
        StagedFile.objects.filter(upload=upload_id).delete()
        shift.finish(upload_id)


def import_upload(upload: Upload) -> None:
    """Fills in the upload's outcome, without saving it."""
    with staging.as_folder(upload) as folder:
        problems: Sequence[Problem] = []
        upload.state = Upload.State.REFUSED
        try:
            imported = run_import(upload, folder)
            upload.state, summary, problems = Upload.State.IMPORTED, imported.summary, imported.warnings
        except BadInput as error:
            problems = error.problems
            summary = f"Nothing was imported. Fix {counted(len(problems), 'problem')} and upload again."
        except Refusal as error:
            summary = str(error)
    upload.summary = as_the_admin_knows_it(summary, folder)
    upload.problems = [as_the_admin_knows_it(str(found), folder) for found in problems[:MOST_PROBLEMS_SHOWN]]
    if hidden := len(problems) - len(upload.problems):
        upload.problems.append(f"... and {hidden:,} more")


def run_import(upload: Upload, folder: Path) -> Imported[Any]:
    data, rubrics, plans = (folder / part for part in StagedFile.Part)
    actor, options = upload.admin, upload.options
    if upload.kind == Upload.Kind.BENCHMARK:
        package = import_benchmark(
            folder=data, rubrics=rubrics if rubrics.exists() else None, actor=actor, **options
        )
        upload.benchmark = package.subject
        return package
    benchmark = upload.benchmark
    assert benchmark is not None
    plan = next(iter(files_in(plans)), None)
    if upload.kind == Upload.Kind.VIDEOS:
        videos = import_videos(
            benchmark=benchmark,
            folder=data,
            plan=plan,
            progress=partial(note_progress, upload),
            actor=actor,
            **options,
        )
        upload.run = videos.subject
        return videos
    paths = files_in(data)
    if upload.kind == Upload.Kind.ROWS:
        judge = options["judge"]
        return import_rows(benchmark=benchmark, paths=paths, judge_name=judge, plan=plan, actor=actor)
    if upload.kind == Upload.Kind.VOTES:
        return import_votes(benchmark=benchmark, path=paths[0], study_name=options["study"], actor=actor)
    return import_controls(benchmark=benchmark, path=paths[0], actor=actor)


def note_progress(upload: Upload, done: int, total: int) -> None:
    if (percent := 100 * done // max(total, 1)) != upload.percent_checked:
        upload.percent_checked = percent
        Upload.objects.filter(id=upload.id).update(percent_checked=percent)


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def as_the_admin_knows_it(message: str, folder: Path) -> str:
    """With paths as they are inside the folder that was chosen, and none of the server's."""
    for part in StagedFile.Part:
        message = message.replace(f"{folder / part}{os.sep}", "")
        message = message.replace(str(folder / part), f"The uploaded {part}")
    return message
