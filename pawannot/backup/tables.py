"""Tables as JSON Lines, in values that SQLite and PostgreSQL both take as they are.

A line is a list of rows, and a row a list of values. JSON columns stay text.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import IO, Any
from uuid import UUID

from django.db import connection
from django.db.models import DateTimeField, Field, Model

from evaluation.limits import LONGEST_BACKUP_LINE
from pawannot.backup.archive import Damaged, TableContents
from pawannot.bulk import copy_rows
from pawannot.jobs.models import Job, JobKind

ROWS_PER_FETCH = 2000
BYTES_PER_LINE = LONGEST_BACKUP_LINE // 16


@contextmanager
def snapshot() -> Iterator[None]:
    """Every query inside sees one moment. Unlike `atomic` on SQLite, it keeps no vote waiting."""
    is_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED" if is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def columns_of(model: type[Model]) -> list[str]:
    return [str(field.column) for field in model._meta.local_concrete_fields]


def dump_table(model: type[Model], file: IO[bytes]) -> TableContents:
    contents = TableContents(columns=columns_of(model), rows=0)
    quote = connection.ops.quote_name
    table = quote(model._meta.db_table)
    columns = ", ".join(selected(table, field) for field in model._meta.local_concrete_fields)
    # A backup holds no uploads, and so none of their jobs.
    where = f"WHERE kind <> '{JobKind.UPLOAD}'" if model is Job else ""
    with connection.chunked_cursor() as cursor:
        cursor.execute(f"SELECT {columns} FROM {table} {where} ORDER BY {quote(str(model._meta.pk.column))}")
        while rows := cursor.fetchmany(ROWS_PER_FETCH):
            file.writelines(lines_of(rows))
            contents.rows += len(rows)
    return contents


def selected(table: str, field: "Field[Any, Any]") -> str:
    # With the table's name, or SQLite would take a column that it lacks for a string.
    column = f"{table}.{connection.ops.quote_name(str(field.column))}"
    # SQLite holds times as the very text that is wanted, which the driver would parse for nothing.
    is_text = connection.vendor == "sqlite" and isinstance(field, DateTimeField)
    return f"CAST({column} AS TEXT)" if is_text else column


def lines_of(rows: list[Any]) -> list[bytes]:
    line = json.dumps(rows, default=as_text, separators=(",", ":")).encode() + b"\n"
    if len(line) <= BYTES_PER_LINE or len(rows) == 1:
        return [line]
    return lines_of(rows[: len(rows) // 2]) + lines_of(rows[len(rows) // 2 :])


def as_text(value: object) -> str:
    """As Django keeps them in SQLite. PostgreSQL reads the same forms, in a session whose zone is UTC."""
    if isinstance(value, datetime):
        return str(value.replace(tzinfo=None))
    if isinstance(value, UUID):
        return value.hex
    raise TypeError(f"a backup has no form for a {type(value).__name__}")


def load_table(model: type[Model], file: IO[bytes], contents: TableContents) -> None:
    table = model._meta.db_table
    if sorted(contents.columns) != sorted(columns_of(model)):
        raise Damaged(f"the columns of {table} are not those of its migrations")
    copy_rows(table, contents.columns, read_rows(table, file, len(contents.columns)))
    if model._default_manager.count() != contents.rows:
        raise Damaged(f"{table} should have {contents.rows:,} rows")


def read_rows(table: str, file: IO[bytes], width: int) -> Iterator[list[Any]]:
    while line := file.readline(LONGEST_BACKUP_LINE):
        try:
            rows = json.loads(line)
        except (ValueError, RecursionError):
            rows = None
        if not isinstance(rows, list) or not all(isinstance(row, list) and len(row) == width for row in rows):
            raise Damaged(f"a line of {table} is too long, or no list of rows")
        yield from rows
