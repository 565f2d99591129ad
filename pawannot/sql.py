"""Plain SQL, for the statements that every claim and vote runs.

The ORM takes about ten times as long to build each of them as the database takes to answer it.
They are written to run unchanged on SQLite and PostgreSQL.
"""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import connection


def select(statement: str, **values: object) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(statement, as_stored(values))
        return list(cursor.fetchall())


def change(statement: str, **values: object) -> int:
    """Returns how many rows were changed."""
    with connection.cursor() as cursor:
        cursor.execute(statement, as_stored(values))
        return int(cursor.rowcount)


def as_stored(values: dict[str, Any]) -> dict[str, Any]:
    for name, value in values.items():
        if isinstance(value, datetime):
            values[name] = connection.ops.adapt_datetimefield_value(value)
        elif isinstance(value, UUID):
            values[name] = value.hex
    return values
