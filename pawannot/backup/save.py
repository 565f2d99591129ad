"""Making a backup, while people go on voting."""

import zipfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from django.conf import settings
from django.utils import timezone
from filelock import FileLock

from evaluation.formats.drafts import draft_of
from evaluation.problems import Refusal
from pawannot import __version__
from pawannot.backup import schema
from pawannot.backup.archive import CONTENTS, MEDIA, TABLES, Contents
from pawannot.backup.tables import dump_table, snapshot
from pawannot.catalog import media
from pawannot.catalog.models import Scene, Video

DOWNLOADS_AT_ONCE = 16


def save_backup(*, path: Path, progress: Callable[[int, int], None]) -> tuple[Contents, list[str]]:
    """Returns what the file holds, and the media that the storage has lost. Votes are saved even then."""
    if path.exists() and not is_backup(path):
        raise Refusal(f"{path} exists and is no backup. Name another file.")
    if schema.is_empty():
        raise Refusal("This home is empty, so there is nothing to back up. Check PAWANNOT_HOME.")
    # One at a time, as two would write the same draft.
    with FileLock(settings.HOME / "backup.lock"), draft_of(path) as draft:
        # It holds password hashes and real names.
        draft.unlink(missing_ok=True)
        draft.touch(mode=0o600)
        with zipfile.ZipFile(
            draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
        ) as archive:
            with snapshot():
                created_at = timezone.now().isoformat(timespec="seconds")
                migrations, tables = schema.applied_migrations(), {}
                for model in schema.kept_models():
                    with archive.open(f"{TABLES}{model._meta.db_table}.jsonl", "w", force_zip64=True) as file:
                        tables[model._meta.db_table] = dump_table(model, file)
                names = media_names()
            # A stored file never changes, so those of that moment can be copied after it.
            lost = add_media(archive, names, progress)
            contents = Contents(
                version=__version__,
                created_at=created_at,
                migrations=migrations,
                tables=tables,
                media_files=len(names) - len(lost),
            )
            archive.writestr(CONTENTS, contents.model_dump_json(indent=1))
    return contents, lost


def is_backup(path: Path) -> bool:
    try:
        return path.is_file() and zipfile.Path(path, CONTENTS).exists()
    except zipfile.BadZipFile:
        return False


def media_names() -> list[str]:
    names = set(Scene.objects.values_list("source_image", flat=True))
    for pair in Video.objects.values_list("original", "playback"):
        names.update(pair)
    return sorted(names - {""})


def add_media(archive: zipfile.ZipFile, names: list[str], progress: Callable[[int, int], None]) -> list[str]:
    def fetch(name: str) -> Path | None:
        try:
            path = fetched.enter_context(media.local_file(name))
        except FileNotFoundError:
            return None
        return path if path.is_file() else None

    lost = []
    with ThreadPoolExecutor(DOWNLOADS_AT_ONCE) as threads:
        for start in range(0, len(names), DOWNLOADS_AT_ONCE):
            batch = names[start : start + DOWNLOADS_AT_ONCE]
            with ExitStack() as fetched:
                for name, path in zip(batch, threads.map(fetch, batch), strict=True):
                    if path is None:
                        lost.append(name)
                    else:
                        # Videos and pictures are compressed already.
                        archive.write(path, MEDIA + name, zipfile.ZIP_STORED)
            progress(start + len(batch), len(names))
    return lost
