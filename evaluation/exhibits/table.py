"""A table of results, apart from the form that it is shown in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from evaluation.intervals import Interval
from evaluation.undefined import Undefined
from evaluation.wording import decimals

Value = str | float | Interval | Undefined | None


@dataclass(frozen=True)
class Column:
    title: str
    # Decimals shown to a reader; data files keep them all. None: the column is text.
    places: int | None = None
    signed: bool = False
    # Data files give an interval two columns.
    interval: bool = False

    @property
    def numeric(self) -> bool:
        return self.places is not None

    def shown(self, value: Value) -> str:
        if value is None or isinstance(value, str):
            return value or ""
        return decimals(value, self.places or 0, self.signed)


INTERVAL = Column("95% interval", 1, interval=True)


@dataclass(frozen=True)
class Table:
    # The stem of its files, and its sheet's name.
    name: str
    title: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Value]]
    note: str = ""
    # False for a long listing that is data to analyse, and no table for a paper.
    typeset: bool = True

    @property
    def formats(self) -> tuple[str, ...]:
        return ("csv", "tex") if self.typeset else ("csv",)

    def shown_rows(self) -> Iterator[list[tuple[Column, str, str]]]:
        """Each value's column, its text and, if it is undefined, the reason."""
        for row in self.rows:
            yield [
                (column, column.shown(value), value.reason if isinstance(value, Undefined) else "")
                for column, value in zip(self.columns, row, strict=True)
            ]

    @property
    def reasons(self) -> list[str]:
        """Why values are undefined, each reason once."""
        gaps = (value.reason for row in self.rows for value in row if isinstance(value, Undefined))
        return list(dict.fromkeys(gaps))

    def as_data(self) -> "Table":
        """Text and unrounded numbers only: intervals are split, and a last column explains each gap."""
        split = [
            column.interval or any(isinstance(row[n], Interval) for row in self.rows)
            for n, column in enumerate(self.columns)
        ]
        columns = []
        for column, two in zip(self.columns, split, strict=True):
            ends = [Column(f"{column.title}, {end}", column.places) for end in ("low", "high")]
            columns += ends if two else [column]
        explained = bool(self.reasons)
        rows = (
            [_data_row(row, split, explained) for row in self.rows] if any(split) or explained else self.rows
        )
        return Table(
            self.name, self.title, columns + [Column("Undefined because")] * explained, rows, self.note
        )


def _data_row(row: Sequence[Value], split: list[bool], explained: bool) -> list[Value]:
    values: list[Value] = []
    for value, two in zip(row, split, strict=True):
        if two:
            values += value if isinstance(value, Interval) else (None, None)
        else:
            values.append(None if isinstance(value, Undefined) else value)
    reasons = dict.fromkeys(value.reason for value in row if isinstance(value, Undefined))
    return [*values, "; ".join(reasons)] if explained else values
