"""Uploaded files in the media storage, where every web process and worker can reach them.

They are stored under their numbers. A user's path is used only inside a temporary folder.
"""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.files.storage import default_storage

from pawannot.catalog import media
from pawannot.uploads.models import Upload


def staging_folder(upload_id: int) -> str:
    return f"uploads/{upload_id}"


def stage(upload_id: int, number: int, content: Path) -> None:
    media.store(content, f"{staging_folder(upload_id)}/{number}")


@contextmanager
def as_folder(upload: Upload) -> Iterator[Path]:
    """The upload as it was on the admin's disk, with a subfolder for each part."""
    # Beside the staged files, a hard link stands in for a copy.
    beside = default_storage.path(staging_folder(upload.id)) if media.is_local() else None
    with tempfile.TemporaryDirectory(dir=beside) as folder:
        for file in upload.files.all():
            target = Path(folder, file.part, file.path)
            target.parent.mkdir(parents=True, exist_ok=True)
            with media.local_file(f"{staging_folder(upload.id)}/{file.number}") as staged:
                if beside:
                    target.hardlink_to(staged)
                else:
                    shutil.move(staged, target)
        yield Path(folder).resolve()


def remove_staged(upload_id: int) -> None:
    folder = staging_folder(upload_id)
    if media.is_local():
        shutil.rmtree(default_storage.path(folder), ignore_errors=True)
        return
    for name in default_storage.listdir(folder)[1]:
        default_storage.delete(f"{folder}/{name}")
