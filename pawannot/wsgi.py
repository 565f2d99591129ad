"""What each web process runs: the application and, with no broker, the worker."""

import gc
import multiprocessing
import os
import threading
from collections.abc import Iterable
from importlib import import_module
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

# These are answered while the other views are still being imported.
READY_FIRST = ("/api/v1/tasks/", "/healthz")


def load_application() -> WSGIApplication:
    threading.Thread(target=exit_with_parent, daemon=True).start()
    handler = get_wsgi_application()
    import_module(settings.ROOT_URLCONF)
    loading = threading.Thread(target=load_the_rest, daemon=True)
    loading.start()

    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if not environ["PATH_INFO"].startswith(READY_FIRST):
            loading.join()
        return handler(environ, start_response)

    return application


def load_the_rest() -> None:
    from pawannot.jobs.worker import start_in_process_worker

    get_resolver().check()
    # What is loaded by now stays, and need not be walked by every collection.
    gc.freeze()
    # Reading a study makes millions of rows, which frequent collections would walk again and again.
    gc.set_threshold(10_000)
    if not settings.BROKER_URL:
        start_in_process_worker()


def exit_with_parent() -> None:
    """After `kill -9` of the server, an orphan would keep its port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
