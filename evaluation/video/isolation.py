"""Running a decoder in a worker process, so that a hang or a crash fails one file and nothing else.

Not multiprocessing: that forks a threaded server or runs a script's top level again, is forbidden in
daemon processes, and gives up the whole pool when one worker dies.
"""

import atexit
import contextlib
import os
import pickle
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from evaluation import limits
from evaluation.video import Undecodable
from evaluation.video.worker import READY, kill_with_children

Item = TypeVar("Item")
Result = TypeVar("Result")

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
WORKERS = min(CORES, 16)


class Worker:
    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", "from evaluation.video.worker import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # Idle BLAS threads would cost each worker more than its first videos do.
            env={
                **os.environ,
                "PYTHONPATH": os.pathsep.join(map(str, sys.path)),
                "OPENBLAS_NUM_THREADS": "1",
            },
            # Out of reach of the terminal's Ctrl-C, which would look like a crash on a good video.
            start_new_session=True,
        )
        assert self.process.stdin and self.process.stdout
        self.requests, self.replies = self.process.stdin, self.process.stdout
        if self.replies.read(len(READY)) != READY:
            self.close()
            raise OSError("a process for decoding videos could not be started")

    def call(self, request: bytes, seconds: float) -> tuple[Any, Exception | None]:
        overdue = threading.Event()

        def give_up() -> None:
            overdue.set()
            kill_with_children(self.process.pid)

        deadline = threading.Timer(seconds, give_up)
        deadline.daemon = True
        deadline.start()
        try:
            pickle.dump((request, seconds), self.requests)
            self.requests.flush()
            reply: tuple[Any, Exception | None] = pickle.load(self.replies)
            return reply
        except (EOFError, BrokenPipeError, pickle.UnpicklingError):
            if overdue.is_set():
                raise Undecodable(f"decoding it took over the limit of {seconds:g} seconds") from None
            raise Undecodable("it crashed the decoder") from None
        finally:
            deadline.cancel()

    def close(self) -> None:
        if self.process.returncode is None:
            kill_with_children(self.process.pid)
        self.process.wait()
        self.replies.close()
        with contextlib.suppress(BrokenPipeError):
            self.requests.close()


# One pool a process, started on demand, so that many threads never decode on more cores than there are.
idle: list[Worker] = []
turns = threading.Semaphore(WORKERS)


def take_worker() -> Worker:
    with contextlib.suppress(IndexError):
        while (worker := idle.pop()).process.poll() is not None:
            worker.close()
        return worker
    return Worker()


def forget_parents_workers() -> None:
    global turns
    turns = threading.Semaphore(WORKERS)
    while idle:
        # Their parent's end of the pipe has to be the last one open.
        idle.pop().requests.close()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=forget_parents_workers)


@atexit.register
def close_idle_workers() -> None:
    with contextlib.suppress(IndexError):
        while True:
            idle.pop().close()


def isolated(
    function: Callable[..., Result], *arguments: Any, seconds: float = limits.DECODE_SECONDS
) -> Result:
    """`function(*arguments)` in a worker. The function must come from a module that needs no Django."""
    request = pickle.dumps((Path.cwd(), function, arguments))
    with turns:
        worker = take_worker()
        try:
            result: Result
            result, error = worker.call(request, seconds)
        except BaseException:
            worker.close()
            raise
        idle.append(worker)
    if error:
        raise error
    return result


def isolated_map(function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result | Undecodable]:
    """Each item's result, in order and on every core. A file that fails gives its `Undecodable` instead."""

    def attempt(item: Item) -> Result | Undecodable:
        try:
            return isolated(function, item)
        except Undecodable as error:
            return error

    threads = ThreadPoolExecutor(WORKERS)
    ahead: deque[Future[Result | Undecodable]] = deque()
    try:
        for item in items:
            ahead.append(threads.submit(attempt, item))
            if len(ahead) > 8 * WORKERS:
                yield ahead.popleft().result()
        while ahead:
            yield ahead.popleft().result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
