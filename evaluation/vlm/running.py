"""Making many paid calls at once, so that whatever ends the run loses only those in flight."""

import logging
import queue
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Generic, TypeVar

from evaluation.vlm.client import Client
from evaluation.vlm.failures import Stopped
from evaluation.vlm.interrupts import Interrupt, deferred_interrupt

logger = logging.getLogger(__name__)

Item = TypeVar("Item")
Result = TypeVar("Result")

# Items taken beyond those being asked about, to be prepared meanwhile.
AHEAD = 4
TICK_SECONDS = 0.25
# How long Ctrl-C waits for replies that are already paid for.
GRACE_SECONDS = 15
CANCELLED = "cancelled"


def run_calls(
    client: Client,
    items: Iterable[Item],
    work: Callable[[Item], Iterator[Result]],
    save: Callable[[Result], None],
    cancelled: Callable[[], bool] = lambda: False,
) -> None:
    """Do `work` on each item in threads, and `save` what it yields.

    `work` returns an iterator that makes the calls and yields after each. What it does before it
    returns, such as decoding, runs ahead of the calls. `items`, `save` and `cancelled` are used only
    in the caller's thread. After an error or Ctrl-C, replies in flight are saved before it is raised.
    """
    pool = CallPool(client, iter(items), work, save, cancelled)
    with deferred_interrupt() as interrupt:
        pool.finish(interrupt)
    if pool.error:
        raise pool.error
    if (reason := client.pace.stopped) and reason.code != CANCELLED:
        raise reason


class CallPool(Generic[Item, Result]):
    def __init__(
        self,
        client: Client,
        items: Iterator[Item],
        work: Callable[[Item], Iterator[Result]],
        save: Callable[[Result], None],
        cancelled: Callable[[], bool],
    ) -> None:
        self.client, self.items, self.work, self.save, self.cancelled = client, items, work, save, cancelled
        # What the threads need done in the caller's.
        self.inbox: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        # Held from a call until its result is saved, which bounds what `kill -9` can lose.
        self.unsaved = threading.Semaphore(client.concurrency)
        self.active = 0
        self.checked_at = time.monotonic()
        self.error: Exception | None = None

    def finish(self, interrupt: Interrupt) -> None:
        while interrupt.at is None or time.monotonic() < interrupt.at + GRACE_SECONDS:
            try:
                self.heed(interrupt)
                self.start_more()
            except Exception as error:
                self.fail(error)
            if not self.active:
                return
            with suppress(queue.Empty):
                self.inbox.get(timeout=TICK_SECONDS)()

    def heed(self, interrupt: Interrupt) -> None:
        if self.client.pace.stopped:
            return
        if interrupt.at is not None:
            logger.warning("Saving the replies that are on their way. Ctrl-C again gives them up.")
        elif time.monotonic() < self.checked_at + TICK_SECONDS:
            return
        self.checked_at = time.monotonic()
        if interrupt.at is not None or self.cancelled():
            self.client.stop(Stopped(CANCELLED, "The run was cancelled."))

    def start_more(self) -> None:
        # By the present pace, so that a slowed worker leaves the rest to others.
        room = 0 if self.client.pace.stopped else int(self.client.pace.limit) + AHEAD - self.active
        for item in islice(self.items, max(room, 0)):
            # Daemons, so that a call which never returns cannot keep the process alive.
            threading.Thread(target=self.attend, args=[item], daemon=True).start()
            self.active += 1

    def attend(self, item: Item) -> None:
        try:
            results = self.work(item)
            with self.unsaved:
                for result in results:
                    saved = threading.Event()
                    self.inbox.put(partial(self.store, result, saved))
                    saved.wait()
        except Exception as error:
            self.fail(error)
        finally:
            self.inbox.put(self.retire)

    def store(self, result: Result, saved: threading.Event) -> None:
        try:
            self.save(result)
        except Exception as error:
            self.fail(error)
        finally:
            saved.set()

    def retire(self) -> None:
        self.active -= 1

    def fail(self, error: Exception) -> None:
        if isinstance(error, Stopped):
            self.client.stop(error)
        else:
            self.error = self.error or error
            self.client.stop(Stopped(CANCELLED, "The run has failed."))
