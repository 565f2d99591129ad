"""What each web process runs: the application and, with no broker, the worker."""

import gc
import multiprocessing
import os
import threading

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver


def load_application() -> WSGIHandler:
    threading.Thread(target=exit_with_parent, daemon=True).start()
    application = get_wsgi_application()
    # Import every view now, so that nobody's first request waits for it.
    get_resolver().check()
    # What is loaded by now stays, and need not be walked by every collection.
    gc.freeze()
    if not settings.BROKER_URL:
        from pawannot.jobs.worker import start_in_process_worker

        start_in_process_worker()
    return application


def exit_with_parent() -> None:
    """After `kill -9` of the server, an orphan would keep its port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
