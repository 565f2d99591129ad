"""The product as its users run it: real processes on a home of their own."""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import time

import httpx
import pytest

from tests.support.services import ROOT


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def wait_until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.05)
    return result


def is_up(url):
    with contextlib.suppress(httpx.TransportError):
        return httpx.get(url, verify=False).status_code == 200


class Installation:
    def __init__(self, folder, database_url=""):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.home = folder / "home"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = {name: value for name, value in os.environ.items() if not name.startswith("DJANGO_")}
        self.env |= {"PAWANNOT_HOME": str(self.home), "PAWANNOT_DATABASE_URL": database_url}
        self.processes = []

    def start(self, *arguments, **options):
        command = [sys.executable, ROOT / "manage.py", *map(str, arguments)]
        options = {"cwd": self.folder, "env": self.env, "text": True, "start_new_session": True, **options}
        self.processes.append(subprocess.Popen(command, **options))
        return self.processes[-1]

    def run(self, *arguments, status=0):
        """Run a command to its end and check its exit status."""
        process = self.start(*arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        stdout, stderr = process.communicate(timeout=600)
        assert process.returncode == status, stderr
        assert "Traceback" not in stderr, stderr
        return subprocess.CompletedProcess(arguments, status, stdout, stderr)

    def serve(self, *arguments, command="serve", **options):
        server = self.start(command, "--port", self.port, *arguments, **options)
        wait_until(lambda: server.poll() is not None or is_up(f"{self.url}/healthz"), seconds=300)
        assert server.poll() is None, "the server stopped"
        return server

    @staticmethod
    def kill(process):
        """`kill -9` a process and its children."""
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()

    def close(self):
        for process in self.processes:
            self.kill(process)


@pytest.fixture
def installation(request, tmp_path):
    """An empty home, on the kind of database that this test run uses."""
    database_url = request.getfixturevalue("postgres_url") if os.environ.get("TEST_DATABASE_URL") else ""
    with contextlib.closing(Installation(tmp_path / "installation", database_url)) as opened:
        yield opened
