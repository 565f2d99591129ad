"""The media storage, whether it is a folder or a bucket."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.files.storage import FileSystemStorage, default_storage


def is_local() -> bool:
    return isinstance(default_storage, FileSystemStorage)


def content_hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def store(path: Path, name: str) -> str:
    """Copy a file into the storage as `name`. A crash leaves all of it there, or none."""
    with path.open("rb") as source:
        if not is_local():
            return default_storage.save(name, source)
        # Django's own save writes in place, where a crash would leave half a video under its final name.
        target = Path(default_storage.path(name))
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder, target.name)
            with draft.open("wb") as copy:
                shutil.copyfileobj(source, copy)
                copy.flush()
                os.fsync(copy.fileno())
            draft.replace(target)
    return name


def store_original(path: Path, sha256: str) -> str:
    """Keep a user's file untouched, under its content hash."""
    name = f"originals/{sha256[:2]}/{sha256}{path.suffix.lower()}"
    return name if default_storage.exists(name) else store(path, name)


def read(name: str) -> bytes:
    with default_storage.open(name) as file:
        content: bytes = file.read()
    return content


@contextmanager
def local_file(name: str) -> Iterator[Path]:
    """A stored file as a path, for decoders."""
    if is_local():
        yield Path(default_storage.path(name))
        return
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, Path(name).name)
        with default_storage.open(name) as source, path.open("wb") as copy:
            shutil.copyfileobj(source, copy)
        yield path
