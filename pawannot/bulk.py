"""Writing many rows at the database's own speed, without a model instance for each."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, TypeVar

from django.db import connection
from django.db.models import JSONField, Model

Item = TypeVar("Item")

# SQLite limits the values in one statement.
IDS_PER_QUERY = 5000
# SQLite spends as long on starting a statement as on inserting a row.
ROWS_PER_INSERT = 100
# Below this many rows, autovacuum brings PostgreSQL's statistics up to date soon enough.
ROWS_WORTH_ANALYSING = 10_000


def insert_rows(model: type[Model], fields: Sequence[str], rows: Iterable[tuple[Any, ...]]) -> None:
    """Insert tuples of `fields`: text, numbers, None or JSON. Every other field gets its default."""
    by_name = {field.attname: field for field in model._meta.concrete_fields}
    others = [field for name, field in by_name.items() if name not in fields and not field.primary_key]
    defaults = tuple(field.get_db_prep_save(field.get_default(), connection) for field in others)
    is_json = [isinstance(by_name[name], JSONField) for name in fields]
    if any(is_json):
        rows = (tuple(map(encoded, row, is_json)) for row in rows)
    columns = [str(field.column) for field in [*(by_name[name] for name in fields), *others]]
    copy_rows(model._meta.db_table, columns, (row + defaults for row in rows))


def encoded(value: object, is_json: bool) -> object:
    return json.dumps(value) if is_json and value is not None else value


def copy_rows(table: str, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Insert values as the driver takes them. `rows` must not query the database while it is read."""
    quote = connection.ops.quote_name
    target = f"{quote(table)} ({', '.join(map(quote, columns))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "sqlite":
            insert_in_blocks(target, len(columns), iter(rows))
            return
        with cursor.copy(f"COPY {target} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)
        if cursor.rowcount > ROWS_WORTH_ANALYSING:
            cursor.execute(f"ANALYZE (SKIP_LOCKED) {quote(table)}")


def insert_in_blocks(target: str, width: int, rows: Iterator[Sequence[Any]]) -> None:
    """Straight to the driver: Django's `executemany` keeps every row in memory until the last is written."""
    one_row = f"({', '.join('?' * width)})"
    while block := list(islice(rows, ROWS_PER_INSERT)):
        statement = f"INSERT INTO {target} VALUES {', '.join([one_row] * len(block))}"
        connection.connection.execute(statement, list(chain.from_iterable(block)))


def update_rows(model: type[Model], fields: Sequence[str], rows: Iterable[tuple[Any, ...]]) -> None:
    """Each row is an id, and then its new text, numbers or None for `fields`."""
    quote = connection.ops.quote_name
    columns = {field.attname: quote(str(field.column)) for field in model._meta.concrete_fields}
    assignments = ", ".join(f"{columns[name]} = %s" for name in fields)
    with connection.cursor() as cursor:
        statement = f"UPDATE {quote(model._meta.db_table)} SET {assignments} WHERE id = %s"
        cursor.executemany(statement, [(*values, row_id) for row_id, *values in rows])


def delete_rows(model: type[Model], ids: Sequence[int]) -> None:
    for chunk in chunks(ids):
        model._default_manager.filter(pk__in=chunk).delete()


def chunks(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    return (items[start : start + IDS_PER_QUERY] for start in range(0, len(items), IDS_PER_QUERY))
