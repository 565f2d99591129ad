"""The worker process's side of `isolation`."""

import contextlib
import faulthandler
import os
import pickle
import queue
import signal
import sys
import threading
import traceback

READY = b"ready"


def kill_with_children(pid: int) -> None:
    """A worker leads a process group, which holds any FFmpeg that it has started."""
    with contextlib.suppress(ProcessLookupError, PermissionError):
        if sys.platform == "win32":
            os.kill(pid, signal.SIGTERM)
        else:
            os.killpg(pid, signal.SIGKILL)


def serve() -> None:
    # Replies get a descriptor of their own, so that nothing a library prints can get among them.
    replies = os.fdopen(os.dup(1), "wb")
    requests = os.fdopen(os.dup(0), "rb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    inbox: queue.SimpleQueue[tuple[bytes, float]] = queue.SimpleQueue()

    def listen() -> None:
        """The pipe closes however the parent ends, even by `kill -9` in the middle of a call."""
        try:
            while True:
                inbox.put(pickle.load(requests))
        finally:
            kill_with_children(os.getpid())

    threading.Thread(target=listen, daemon=True).start()
    reply = READY
    with contextlib.suppress(BrokenPipeError):
        while True:
            replies.write(reply)
            replies.flush()
            request, seconds = inbox.get()
            # A decoder that hangs while it holds the GIL stops `listen` too. This timer needs no GIL.
            faulthandler.dump_traceback_later(seconds + 5, exit=True, file=nowhere)
            reply = answer(request)
            faulthandler.cancel_dump_traceback_later()
    kill_with_children(os.getpid())


def answer(request: bytes) -> bytes:
    try:
        folder, function, arguments = pickle.loads(request)
        os.chdir(folder)
        return pickle.dumps((function(*arguments), None))
    except Exception as error:
        error.add_note(f"In the worker process:\n{traceback.format_exc()}")
        return pickle.dumps((None, error))
