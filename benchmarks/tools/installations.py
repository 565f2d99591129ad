"""A throwaway pawannot, on SQLite or on a PostgreSQL database of its own."""

import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

from benchmarks.tools.pawannot import Pawannot


@contextmanager
def empty_installation(workspace: Path, postgres: str) -> Iterator[Pawannot]:
    with tempfile.TemporaryDirectory(dir=workspace) as folder:
        if not postgres:
            with Pawannot(workspace, Path(folder)) as pawannot:
                yield pawannot
            return
        name = f"pawannot_scale_{uuid.uuid4().hex}"
        with psycopg.connect(postgres, autocommit=True) as server:
            server.execute(f"CREATE DATABASE {name}")
            try:
                url = urlsplit(postgres)._replace(path=f"/{name}").geturl()
                with Pawannot(workspace, Path(folder), url) as pawannot:
                    yield pawannot
            finally:
                server.execute(f"DROP DATABASE {name} WITH (FORCE)")
