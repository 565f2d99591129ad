"""Restoring a backup into an empty home: all of it, or nothing."""

import shutil
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.files.storage import default_storage
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, ProgrammingError, connection, transaction

from evaluation.formats.drafts import draft_of
from evaluation.limits import in_words
from evaluation.problems import Conflict, Refusal
from pawannot.accounts import audit
from pawannot.backup import schema
from pawannot.backup.archive import TABLES, Contents, Damaged, media_members, member_named, open_backup
from pawannot.backup.tables import load_table
from pawannot.catalog import media
from pawannot.home import setup_lock

COPIES_AT_ONCE = 8


def restore_backup(*, path: Path, progress: Callable[[int, int], None]) -> Contents:
    """The media goes in first and the tables in one transaction, so a home is empty until it is whole."""
    written: list[str] = []
    with setup_lock(settings.HOME), open_backup(path) as (archive, contents):
        schema.check_known(contents.migrations, contents.version)
        refuse_unless_empty()
        check_space(archive)
        try:
            restore_media(archive, written, progress)
            restore_tables(archive, contents)
        except BaseException:
            # An interruption can arrive just after the commit, and then the files are needed.
            if schema.is_empty():
                for name in written:
                    default_storage.delete(name)
            raise
    return contents


def refuse_unless_empty() -> None:
    if not schema.is_empty():
        where = (
            "PAWANNOT_DATABASE_URL at a new database"
            if settings.DATABASE_URL
            else "PAWANNOT_HOME at a new folder"
        )
        raise Conflict(f"This home already holds data, and a restore never overwrites any. Point {where}.")


def check_space(archive: zipfile.ZipFile) -> None:
    sizes = {name: member.file_size for name, member in media_members(archive).items()}
    if media.is_local():
        needed = sum(size for name, size in sizes.items() if not default_storage.exists(name))
        folder = settings.MEDIA_ROOT if settings.MEDIA_ROOT.exists() else settings.HOME
        if needed > shutil.disk_usage(folder).free:
            raise Refusal(
                f"The backup's media needs {in_words(needed)}, which is more than {folder} has free."
            )


def restore_media(archive: zipfile.ZipFile, written: list[str], progress: Callable[[int, int], None]) -> None:
    members = media_members(archive)

    def copy(name: str) -> None:
        # A name stands for one content, so a bucket that is kept from the old home needs no copies.
        if default_storage.exists(name):
            return
        # The checksum is tested at the end of the copy, before the file takes its name.
        with new_media_file(name) as path, archive.open(members[name]) as source, path.open("wb") as target:
            shutil.copyfileobj(source, target)
        written.append(name)

    with ThreadPoolExecutor(COPIES_AT_ONCE) as threads:
        try:
            for done, _ in enumerate(threads.map(copy, members), 1):
                progress(done, len(members))
        finally:
            threads.shutdown(cancel_futures=True)


@contextmanager
def new_media_file(name: str) -> Iterator[Path]:
    """A path to write, which is then stored as `name`. In a folder that takes no second copy."""
    if media.is_local():
        with draft_of(Path(default_storage.path(name))) as draft:
            yield draft
        return
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder, "unpacked")
        media.store(Path(folder, "unpacked"), name)


def restore_tables(archive: zipfile.ZipFile, contents: Contents) -> None:
    """Load the rows into tables as they were then, and take them through every migration since."""
    # SQLite changes tables inside a transaction only if its foreign keys were switched off before it.
    with connection.constraint_checks_disabled(), transaction.atomic():
        refuse_unless_empty()
        models = {model._meta.db_table: model for model in schema.rebuild_at(contents.migrations)}
        needed = {table for table, model in models.items() if model._meta.app_label != schema.TRANSIENT_APP}
        if contents.tables.keys() != needed or not needed:
            raise Damaged("its tables are not those of its migrations")
        try:
            for table, table_contents in contents.tables.items():
                with archive.open(member_named(archive, f"{TABLES}{table}.jsonl")) as file:
                    load_table(models[table], file, table_contents)
            connection.check_constraints()
        except (DataError, IntegrityError, ProgrammingError, OverflowError, UnicodeError) as error:
            raise Damaged(f"the database refuses its rows ({str(error).splitlines()[0]})") from None
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
                cursor.execute(statement)
        schema.migrate_to_latest()
        audit.record(None, f"Restored the backup of {contents.created_at}")
