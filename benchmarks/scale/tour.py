"""An installation whose commands and requests are timed, once each."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from benchmarks.tools.client import Client
from benchmarks.tools.pawannot import Pawannot


@dataclass
class Tour:
    pawannot: Pawannot
    seconds: dict[str, float] = field(default_factory=dict)

    def record(self, name: str, seconds: float) -> None:
        self.seconds[name] = seconds
        if seconds > 1:
            print(f"{seconds:7.1f} s  {name}", file=sys.stderr)

    @contextmanager
    def timing(self, name: str) -> Iterator[None]:
        began = time.perf_counter()
        yield
        self.record(name, time.perf_counter() - began)

    def command(self, name: str, *arguments: object) -> None:
        self.record(f"pawannot {name}", self.pawannot.run(*name.split(), *arguments).seconds)

    def request(self, client: Client, method: str, route: str, path: str, body: Any = None) -> bytes:
        with self.timing(f"{method} {route}"):
            return client.send(method, path, body)

    def new_admin(self, name: str) -> Client:
        [person] = self.pawannot.seed("add_people", "admin", [name])
        admin = Client(self.pawannot.port, person["token"])
        admin.cookies = person["cookies"]
        return admin
