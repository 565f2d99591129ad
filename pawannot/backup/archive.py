"""A backup's layout. It is a ZIP file of `backup.json`, `tables/<table>.jsonl` and `media/<name>`."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from evaluation.limits import MOST_BACKUP_BYTES, MOST_BACKUP_FILES, MOST_DOCUMENT_BYTES, in_words
from evaluation.phrases import shown
from evaluation.problems import Refusal

CONTENTS = "backup.json"
TABLES, MEDIA = "tables/", "media/"
# No part starts with a dot, so no name can lead out of the media storage.
MEDIA_NAME = re.compile(r"(\w[\w.-]{0,199}/){0,5}\w[\w.-]{0,199}", re.ASCII)


class TableContents(BaseModel):
    columns: list[str]
    rows: int


class Contents(BaseModel):
    schema_version: Literal["pawannot.backup/v1"] = "pawannot.backup/v1"
    version: str
    created_at: str
    # Each as its app and its name. They say what the tables looked like.
    migrations: list[tuple[str, str]]
    tables: dict[str, TableContents]
    media_files: int

    @property
    def rows(self) -> int:
        return sum(table.rows for table in self.tables.values())


class Damaged(Exception):
    """Something in the archive is not as a backup has it."""


@contextmanager
def open_backup(path: Path) -> Iterator[tuple[zipfile.ZipFile, Contents]]:
    """Whatever damage comes to light inside the block, a wrong checksum too, becomes a refusal."""
    try:
        with zipfile.ZipFile(path) as archive:
            check_members(archive)
            contents = read_contents(archive)
            if len(media_members(archive)) != contents.media_files:
                raise Damaged(f"it should hold {contents.media_files:,} media files")
            yield archive, contents
    except (Damaged, zipfile.BadZipFile, zlib.error, EOFError, UnicodeDecodeError) as error:
        raise Refusal(f"{path} is no backup, or a damaged one: {error}. Nothing was restored.") from None


def check_members(archive: zipfile.ZipFile) -> None:
    members = archive.infolist()
    # Reading a member stops at the size that it declares.
    if len(members) > MOST_BACKUP_FILES or sum(member.file_size for member in members) > MOST_BACKUP_BYTES:
        raise Refusal(
            f"A backup holds at most {MOST_BACKUP_FILES:,} files and {in_words(MOST_BACKUP_BYTES)}."
        )
    for member in members:
        is_encrypted = member.flag_bits & 1
        if is_encrypted or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Damaged(f"{shown(member.filename)} is encrypted, or packed in an unknown way")
    for name in media_members(archive):
        if not MEDIA_NAME.fullmatch(name):
            raise Damaged(f"{shown(name)} is no name for a media file")


def read_contents(archive: zipfile.ZipFile) -> Contents:
    if member_named(archive, CONTENTS).file_size > MOST_DOCUMENT_BYTES:
        raise Damaged(f"{CONTENTS} is larger than {in_words(MOST_DOCUMENT_BYTES)}")
    try:
        return Contents.model_validate_json(archive.read(CONTENTS))
    except ValidationError:
        raise Damaged(f"{CONTENTS} cannot be read; if a newer pawannot wrote it, upgrade this one") from None


def member_named(archive: zipfile.ZipFile, name: str) -> zipfile.ZipInfo:
    try:
        return archive.getinfo(name)
    except KeyError:
        raise Damaged(f"it has no {name}") from None


def media_members(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """By their names in the media storage."""
    members = (member for member in archive.infolist() if member.filename.startswith(MEDIA))
    return {member.filename.removeprefix(MEDIA): member for member in members if not member.is_dir()}
