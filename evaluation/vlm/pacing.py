"""How many calls may be in flight, found the way TCP finds a link's capacity."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from evaluation.vlm.failures import RATE_LIMITED, Stopped, Transient

# Few, so that a wrong key or model costs only these.
FIRST_CALLS = 4


class Pace:
    def __init__(self, most: int, timeout: float) -> None:
        self.most = most
        self.timeout = timeout
        self.limit = float(min(FIRST_CALLS, most))
        # Up to here the limit doubles with each round of replies. Past it, it gains one a round.
        self.known_safe = float(most)
        self.in_flight = 0
        self.paused_until = self.cut_at = 0.0
        self.stopped: Stopped | None = None
        self.changed = threading.Condition()

    @contextmanager
    def turn(self, not_before: float = 0) -> Iterator[None]:
        """Wait for room, and learn from how the call in the block ends. Raises `Stopped` after `stop`."""
        with self.changed:
            while True:
                self.check()
                pause = max(self.paused_until, not_before) - time.monotonic()
                if pause <= 0 and self.in_flight < int(self.limit):
                    break
                self.changed.wait(pause if pause > 0 else None)
            self.in_flight += 1
        started = time.monotonic()
        try:
            yield
        except Transient as failure:
            self.slow_down(started, failure)
            raise
        except Stopped as reason:
            self.stop(reason)
            raise
        else:
            self.adjust(time.monotonic() - started)
        finally:
            with self.changed:
                self.in_flight -= 1
                self.changed.notify_all()

    def adjust(self, seconds: float) -> None:
        with self.changed:
            # A local server queues what it cannot do at once, and a longer queue would only time out.
            if seconds > self.timeout / 2:
                self.limit = max(self.limit - 1, 1)
            elif seconds < self.timeout / 4:
                step = 1 if self.limit < self.known_safe else 1 / self.limit
                self.limit = min(self.limit + step, self.most)

    def slow_down(self, started: float, failure: Transient) -> None:
        with self.changed:
            if failure.delay:
                self.paused_until = max(self.paused_until, time.monotonic() + failure.delay)
            if failure.code != RATE_LIMITED:
                self.limit = max(self.limit * 0.8, 1)
            # Calls that were already out when the limit was last halved tell nothing new.
            elif started > self.cut_at:
                self.limit = self.known_safe = max(self.limit / 2, 1)
                self.cut_at = time.monotonic()

    def check(self) -> None:
        if self.stopped:
            raise Stopped(self.stopped.code, str(self.stopped))

    def stop(self, reason: Stopped) -> None:
        with self.changed:
            self.stopped = self.stopped or reason
            self.changed.notify_all()
