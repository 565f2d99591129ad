"""The pixel judge behind an OpenAI-compatible endpoint on loopback.

`python -m pawannot.demo.endpoint --port 8001` runs it alone.
"""

import base64
import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

import click

from pawannot.demo.pixel_judge import read_pictures

MODEL = "simulated-judge"
# One request at a time, or each of the first few dozen would draw every scene for itself.
LOOKING = threading.Lock()


def pictures(request: Any) -> list[bytes]:
    """All that is taken from a request. Its text is never looked at."""
    return [
        base64.b64decode(part["image_url"]["url"].partition(",")[2])
        for message in request["messages"]
        if isinstance(message["content"], list)
        for part in message["content"]
        if part["type"] == "image_url"
    ]


class Completions(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self) -> None:
        try:
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            with LOOKING:
                content = json.dumps(read_pictures(pictures(request)))
        except (LookupError, TypeError, ValueError, OSError):
            self.answer(400, {"error": {"message": "Send a chat completion with pictures as data URLs."}})
        else:
            message = {"role": "assistant", "content": content}
            choice = {"index": 0, "message": message, "finish_reason": "stop"}
            self.answer(200, {"object": "chat.completion", "model": MODEL, "choices": [choice]})

    def answer(self, status: int, document: dict[str, Any]) -> None:
        body = json.dumps(document).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """Quiet: a line a call would bury the demo's progress."""


class Server(ThreadingHTTPServer):
    request_queue_size = 128


@contextmanager
def running_endpoint(port: int = 0) -> Iterator[str]:
    """Serve on a thread, by default on any free port, and give the base URL."""
    with Server(("127.0.0.1", port), Completions) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1"
        finally:
            server.shutdown()


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8001, show_default=True)
def command(port: int) -> None:
    """Judge the simulator's videos from their pixels, until stopped. Prints the base URL once it is up."""
    with running_endpoint(port) as base_url:
        click.echo(base_url)
        threading.Event().wait()


if __name__ == "__main__":
    command()
