"""What the three tools have in common: a server process, and annotators who vote on it."""

import contextlib
import os
import re
import signal
import socket
import subprocess
import sys
import time
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Self

from benchmarks.tools.client import Client, Failed

PANEL = 7
LONGEST_START_SECONDS = 900

# Casts one vote and says True, or says False once there is nothing left for this annotator.
Voter = Callable[[], bool]


def installed(workspace: Path, requirement: str) -> Path:
    """The bin folder of a virtual environment that holds this one peer."""
    folder = workspace.resolve() / "peers" / requirement.replace("==", "-")
    if not (folder / "ready").exists():
        print(f"Installing {requirement} in {folder}", file=sys.stderr)
        subprocess.run([sys.executable, "-m", "venv", "--clear", folder], check=True)
        subprocess.run(
            [folder / "bin" / "python", "-m", "pip", "install", "--quiet", requirement], check=True
        )
        (folder / "ready").touch()
    return folder / "bin"


def peak_megabytes(process_id: int) -> float:
    """Linux only. Zero for a process that has ended."""
    peak = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{process_id}/status").read_text())
    return int(peak[1]) / 1024 if peak else 0


class Server(ABC):
    """As a context manager, it stops the server on the way out."""

    name: str
    health_path: str

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder.resolve()
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port: int = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        # Nothing of the shell's own settings, which might name a real database.
        self.env = {name: os.environ[name] for name in ("PATH", "HOME", "LANG") if name in os.environ}
        self.process: subprocess.Popen[bytes] | None = None

    @abstractmethod
    def command(self) -> Sequence[str | Path]: ...

    @abstractmethod
    def open_study(self, videos: int, annotators: int) -> list[Voter]:
        """Start on a study that wants seven votes a video and has none."""

    @abstractmethod
    def votes_by_video(self) -> Counter[str]:
        """As the tool itself has stored them."""

    def start(self) -> float:
        """The seconds from launch to the first answer."""
        log = self.folder / "server.log"
        began = time.perf_counter()
        with log.open("ab") as output:
            self.process = subprocess.Popen(
                self.command(),
                cwd=self.folder,
                env=self.env,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        while self.process.poll() is None and time.perf_counter() - began < LONGEST_START_SECONDS:
            with contextlib.suppress(ConnectionError, Failed):
                Client(self.port).send("GET", self.health_path)
                return time.perf_counter() - began
            time.sleep(0.02)
        raise RuntimeError(f"{self.name} did not start:\n{log.read_text()[-3000:]}")

    def restart(self) -> float:
        self.stop()
        return self.start()

    def stop(self) -> None:
        if self.process and self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            # Its children hold the port for a moment longer.
            time.sleep(0.3)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
