"""Letting Ctrl-C wait a moment for replies that are already paid for."""

import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass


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
    # Only the main thread gets signals, and only those that would raise KeyboardInterrupt are ours to delay.
    in_main_thread = threading.current_thread() is threading.main_thread()
    numbers = [
        n for n in (signal.SIGINT, signal.SIGTERM) if signal.getsignal(n) is signal.default_int_handler
    ]
    numbers = numbers if in_main_thread else []
    for number in numbers:
        signal.signal(number, interrupt.note)
    try:
        yield interrupt
    finally:
        for number in numbers:
            signal.signal(number, signal.default_int_handler)
    if interrupt.at is not None:
        raise KeyboardInterrupt
