"""The demo's own home. Anyone can sign in to it, so it must never be a folder of real data."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from evaluation.problems import Refusal
from pawannot import __version__

MARKER = "demo"
LOCK = "demo.lock"


def demo_home() -> Path:
    return Path("pawannot-demo").resolve()


@contextmanager
def claimed_home(fresh: bool) -> Iterator[bool]:
    """Hold the home while the demo runs, and say whether it is built. If it is not, it is emptied."""
    home = demo_home()
    marker = home / MARKER
    home.mkdir(mode=0o700, exist_ok=True)
    if any(home.iterdir()) and not marker.is_file():
        raise Refusal(f"{home} was not made by the demo. Move it, or run the demo from another folder.")
    marker.touch()
    lock = FileLock(home / LOCK, blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise Refusal(f"A demo is already running on {home}. Use that one, or stop it first.") from None
    try:
        built = marker.read_text() == __version__ and not fresh
        if not built:
            marker.write_text("")
            empty(home)
        yield built
    finally:
        lock.release()


def empty(home: Path) -> None:
    for entry in home.iterdir():
        if entry.is_dir() and not entry.is_symlink():
            shutil.rmtree(entry)
        elif entry.name not in (MARKER, LOCK):
            entry.unlink()


def mark_built() -> None:
    """The last step of a build: one that is cut short starts again from nothing."""
    (demo_home() / MARKER).write_text(__version__)
