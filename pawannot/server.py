"""The production web server."""

import os
import socket
import sys

from django.conf import settings
from django.db import connections
from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server import Server

from evaluation.problems import Refusal
from pawannot.address import LOOPBACK, remember_address
from pawannot.wsgi import load_application

# Each thread keeps a database connection, and PostgreSQL allows a hundred by default.
THREADS_PER_PROCESS = 8


def serve(host: str, port: int, processes: int = 1) -> None:
    """Serve the open home until interrupted."""
    interface = claim_address(host, port)
    if host not in LOOPBACK and not settings.PUBLIC_URL:
        # Whoever opens the server to a network is reached by names that we cannot know.
        os.environ["PAWANNOT_ALLOWED_HOSTS"] = "*"
    address = address_of(host, port)
    remember_address(address)
    print(f"Serving at {settings.PUBLIC_URL or address} (Ctrl-C stops)", file=sys.stderr)
    connections.close_all()
    Server(
        "pawannot",
        address=interface,
        port=port,
        interface=Interfaces.WSGI,
        workers=processes,
        blocking_threads=THREADS_PER_PROCESS,
        blocking_threads_idle_timeout=600,
        respawn_failed_workers=True,
        workers_kill_timeout=3,
        log_level=LogLevels.error,
        log_dictconfig={"disable_existing_loggers": False, "loggers": {"_granian": {"propagate": True}}},
    ).serve(target_loader=load_application, wrap_loader=False)


def address_of(host: str, port: int) -> str:
    name = socket.gethostname() if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    return f"http://{name}:{port}"


def claim_address(host: str, port: int) -> str:
    """Granian shares a port with whatever already listens there, so find out first."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.create_server((host, port), family=family) as probe:
            return str(probe.getsockname()[0])
    except OSError as error:
        raise Refusal(f"Cannot listen on {host}:{port}: {error.strerror}. Choose another --port.") from None
