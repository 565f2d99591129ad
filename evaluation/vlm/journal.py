"""Results that were paid for, kept in a file that only grows, so that a run can resume."""

import json
import os
from collections.abc import Callable, Hashable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self

import filelock

from evaluation.problems import Refusal

Record = dict[str, Any]


class Journal:
    """JSON Lines, where the last record of each key counts. Only their places are kept in memory."""

    def __init__(self, path: Path, key: Callable[[Record], Hashable]) -> None:
        self.path = path
        self.key = key
        self.places: dict[Hashable, int] = {}

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            try:
                stack.enter_context(
                    filelock.FileLock(self.path.with_name(f".{self.path.name}.lock"), timeout=0)
                )
            except filelock.Timeout:
                raise Refusal(f"Another run is writing {self.path}. Wait for it to end.") from None
            self.file = stack.enter_context(self.path.open("a+b"))
            self.index()
            self.opened = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self.opened.close()

    def index(self) -> None:
        place = self.file.seek(0)
        for number, line in enumerate(self.file, 1):
            if not line.endswith(b"\n"):
                # Torn by a crash. Left there, it would spoil the next record too.
                self.file.truncate(place)
                break
            try:
                self.places[self.key(json.loads(line))] = place
            except (ValueError, KeyError, TypeError):
                raise Refusal(
                    f"{self.path}:{number} is damaged. Delete that line, and it is redone."
                ) from None
            place += len(line)

    def get(self, key: Hashable) -> Record | None:
        if key not in self.places:
            return None
        self.file.seek(self.places[key])
        record: Record = json.loads(self.file.readline())
        return record

    def append(self, record: Record) -> None:
        """On disk before it returns."""
        place = self.file.seek(0, os.SEEK_END)
        self.file.write(json.dumps(record).encode() + b"\n")
        self.file.flush()
        os.fsync(self.file.fileno())
        self.places[self.key(record)] = place
