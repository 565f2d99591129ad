"""Letting Ctrl-C wait a moment for replies that are already paid for."""

import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass

Handler = Callable[..., object] | signal.Handlers

ENDINGS = [number for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGHUP")]


@dataclass
class Interrupt:
    at: float | None = None

    def note(self, *_: object) -> None:
        if self.at is not None:
            raise KeyboardInterrupt
        self.at = time.monotonic()


@contextmanager
def deferred_interrupt() -> Iterator[Interrupt]:
    """The first Ctrl-C is only noted, and raised when the block ends. A second is raised at once."""
    interrupt = Interrupt()
    with handled_by(interrupt.note, instead_of=signal.default_int_handler):
        yield interrupt
    if interrupt.at is not None:
        raise KeyboardInterrupt


def endings_as_ctrl_c() -> AbstractContextManager[None]:
    """For commands: a scheduler's request to end, or a closed terminal, gets the same orderly stop."""
    return handled_by(signal.default_int_handler, instead_of=signal.SIG_DFL)


@contextmanager
def handled_by(handler: Handler, instead_of: Handler) -> Iterator[None]:
    """Signals that are handled in any other way, as under `nohup`, are left so."""
    in_main_thread = threading.current_thread() is threading.main_thread()
    numbers = [number for number in ENDINGS if in_main_thread and signal.getsignal(number) is instead_of]
    for number in numbers:
        signal.signal(number, handler)
    try:
        yield
    finally:
        for number in numbers:
            signal.signal(number, instead_of)
