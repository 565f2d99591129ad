"""An OpenAI-compatible endpoint on loopback: a real HTTP server that answers as a test tells it to."""

import base64
import contextlib
import io
import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from PIL import Image


@dataclass
class Call:
    """A request as it arrived. `number` counts from 0."""

    number: int
    path: str
    headers: dict
    body: dict

    @property
    def parts(self):
        return [part for message in self.body["messages"] for part in message["content"]]

    @property
    def text(self):
        return "\n".join(part["text"] for part in self.parts if part["type"] == "text")

    @property
    def images(self):
        urls = [part["image_url"]["url"] for part in self.parts if part["type"] == "image_url"]
        return [Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))) for url in urls]

    @property
    def is_audit(self):
        return "scene_grounding" in self.text


@dataclass
class Response:
    """`body` is JSON, bytes, or an iterator of bytes to trickle out."""

    status: int
    body: object
    headers: dict = field(default_factory=dict)


HANG_UP = Response(0, None)


def completion(content, finish_reason="stop", **extra):
    text = json.dumps(content) if isinstance(content, dict) else content
    choice = {"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}
    usage = {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110}
    return Response(200, {"model": "served-model", "choices": [choice], "usage": usage, **extra})


def error(status, message, headers=None, **extra):
    return Response(status, {"error": {"message": message, **extra}}, headers or {})


def readout(label):
    return {
        "observed_result": "It comes to rest.",
        "outcome_readable": True,
        "outcome_in_schema": "IN_SCHEMA",
        "outcome_label": label,
        "failure_axes": [],
    }


def audit(status="TRUSTED"):
    checks = {"target_hit": "YES", "object_acquired": "NOT_APPLICABLE", "action_spec_followed": "YES"}
    return {
        "scene_grounding": {"status": "PASS"},
        "action_execution": {"status": "PASS", **checks},
        "object_continuity": {"status": "PASS"},
        "physical_process": {"status": "PASS"},
        "failure_axes": [],
        "status": status,
    }


def first_label(call):
    """A judge that trusts every video, and answers with the first label that it is offered."""
    return audit() if call.is_audit else readout(offered_labels(call)[0])


def offered_labels(call):
    return json.loads(f"[{call.text.partition('Labels: ')[2].splitlines()[0]}]")


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        size = int(self.headers["Content-Length"])
        if len(content := self.rfile.read(size)) < size:
            return
        response = self.server.answer(self.path, dict(self.headers), json.loads(content))
        if response is HANG_UP:
            self.close_connection = True
            return
        body = json.dumps(response.body).encode() if isinstance(response.body, dict | list) else response.body
        self.send_response(response.status)
        framing = {"Content-Length": str(len(body))} if isinstance(body, bytes) else {"Connection": "close"}
        for name, value in {"Content-Type": "application/json", **framing, **response.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        for chunk in [body] if isinstance(body, bytes) else body:
            self.wfile.write(chunk)

    def handle(self):
        # Tests kill their clients in the middle of a call.
        with contextlib.suppress(ConnectionError):
            super().handle()

    def log_message(self, *_):
        pass


class LoopbackEndpoint(ThreadingHTTPServer):
    """`respond(call)` returns a `Response`, or the model's reply as text or as a dict. Use it with `with`."""

    request_queue_size = 256

    def __init__(self, respond=first_label):
        super().__init__(("127.0.0.1", 0), Handler)
        self.respond = respond
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.flags = ["--vlm-base-url", self.url, "--vlm-model", "test-vlm"]
        self.calls = []
        self.in_flight = self.most_in_flight = 0
        self.lock = threading.Lock()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def answer(self, path, headers, body):
        with self.lock:
            call = Call(len(self.calls), path, headers, body)
            self.calls.append(call)
            self.in_flight += 1
            self.most_in_flight = max(self.most_in_flight, self.in_flight)
        try:
            reply = self.respond(call)
        finally:
            with self.lock:
                self.in_flight -= 1
        return reply if isinstance(reply, Response) else completion(reply)


def whole_reply(client, text, json_object=False):
    reply = client.complete([text], temperature=0, json_object=json_object)
    if reply.problem:
        raise reply.problem
    return reply
