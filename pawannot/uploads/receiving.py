"""An upload's life before its import: announced, sent file by file, then handed to a worker."""

import hashlib
import json
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import astuple
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.db import transaction
from django.db.models import Count, Q, QuerySet, Sum
from django.utils import timezone

from evaluation.problems import Conflict, Refusal
from pawannot.accounts.models import User
from pawannot.catalog.models import Benchmark
from pawannot.jobs.models import JobKind
from pawannot.jobs.queue import enqueue
from pawannot.uploads import staging
from pawannot.uploads.listing import Listed, check_listing
from pawannot.uploads.models import StagedFile, Upload

# An upload that nobody has finished by then is discarded, when the next one begins.
KEPT_UNFINISHED = timedelta(days=7)
# All uploads share one queue, so that a benchmark is imported before the videos sent after it.
QUEUE = 0
BLOCK_BYTES = 1024**2
# What each kind of upload can be told, with the one that it must be told first.
OPTIONS: dict[str, tuple[str, ...]] = {
    Upload.Kind.BENCHMARK: ("name",),
    Upload.Kind.VIDEOS: ("model", "condition", "scenes", "training_outcome", "training_share"),
    Upload.Kind.ROWS: ("judge",),
    Upload.Kind.VOTES: ("study",),
    Upload.Kind.CONTROLS: (),
}


def begin_upload(
    *,
    kind: str,
    files: Sequence[Listed],
    benchmark: Benchmark | None,
    options: Mapping[str, Any],
    actor: User,
) -> Upload:
    """A new upload, or the unfinished one that announced exactly the same."""
    check_listing(kind, files)
    check_options(kind, benchmark, options)
    unfinished = Upload.objects.filter(state=Upload.State.RECEIVING)
    for abandoned in unfinished.filter(created_at__lt=timezone.now() - KEPT_UNFINISHED):
        discard_upload(upload=abandoned)

    announced = [kind, benchmark and benchmark.id, options, [astuple(file) for file in files]]
    fingerprint = hashlib.sha256(json.dumps(announced, sort_keys=True).encode()).hexdigest()
    with transaction.atomic():
        upload = unfinished.filter(fingerprint=fingerprint).first()
        if upload is None:
            upload = Upload.objects.create(
                kind=kind, benchmark=benchmark, options=options, fingerprint=fingerprint, admin=actor
            )
            StagedFile.objects.bulk_create(
                StagedFile(upload=upload, number=number, part=file.part, path=file.path, size=file.size)
                for number, file in enumerate(files)
            )
    return upload


def check_options(kind: str, benchmark: Benchmark | None, options: Mapping[str, Any]) -> None:
    """Only that the right ones are there. The import judges their values."""
    if benchmark is None and kind != Upload.Kind.BENCHMARK:
        raise Refusal(f"Say which `benchmark` these {kind} belong to.")
    if unknown := sorted(set(options) - set(OPTIONS[kind])):
        raise Refusal(f"A `{kind}` upload takes no `{unknown[0]}`.")
    if OPTIONS[kind] and OPTIONS[kind][0] not in options:
        raise Refusal(f"A `{kind}` upload needs a `{OPTIONS[kind][0]}`.")


def receive_file(*, file: StagedFile, read: Callable[[int], bytes]) -> None:
    """Stage one file, whole or not at all. Sending it again changes nothing."""
    if file.received:
        return
    with tempfile.TemporaryDirectory() as folder:
        content = Path(folder, "content")
        with content.open("wb") as copy:
            while copy.tell() <= file.size and (block := read(BLOCK_BYTES)):
                copy.write(block)
        if content.stat().st_size != file.size:
            raise Refusal(f"{file.path} was announced as {file.size:,} bytes, and that is not what arrived.")
        staging.stage(file.upload_id, file.number, content)
    if not StagedFile.objects.filter(id=file.id).update(received=True):
        staging.remove_staged(file.upload_id)
        raise Conflict("This upload ended while the file was being sent.")


@transaction.atomic
def start_import(*, upload: Upload) -> None:
    if missing := upload.files.filter(received=False).count():
        raise Conflict(f"{missing:,} of the upload's files have not arrived. Send them first.")
    if Upload.objects.filter(id=upload.id, state=Upload.State.RECEIVING).update(state=Upload.State.IMPORTING):
        enqueue(JobKind.UPLOAD, QUEUE, [upload.id])


def discard_upload(*, upload: Upload) -> None:
    with transaction.atomic():
        locked = Upload.objects.select_for_update().filter(id=upload.id)
        if any(found.state == Upload.State.IMPORTING for found in locked):
            raise Conflict("This upload is being imported, and cannot be discarded until that has ended.")
        Upload.objects.filter(id=upload.id).delete()
    staging.remove_staged(upload.id)


def uploads_with_progress() -> QuerySet[Upload]:
    """Newest first, each with how many of its files and bytes there are, and how many have arrived."""
    arrived = Q(files__received=True)
    return (
        Upload.objects.select_related("benchmark", "admin")
        .annotate(
            file_count=Count("files"),
            files_received=Count("files", filter=arrived),
            byte_count=Sum("files__size", default=0),
            bytes_received=Sum("files__size", filter=arrived, default=0),
        )
        .order_by("-id")
    )
