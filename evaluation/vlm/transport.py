"""One HTTP exchange with an endpoint. The key goes out here, and nothing that comes back holds it."""

import base64
import json
import time
from collections.abc import Mapping, Sequence
from contextlib import closing
from typing import Any

import httpx

from evaluation.vlm.endpoint import Endpoint
from evaluation.vlm.failures import UNREACHABLE, CallFailed, Transient, http_failure
from evaluation.vlm.replies import Reply, read_reply

# Text, or a JPEG.
Part = str | bytes

CONNECT_SECONDS = 10
LARGEST_REPLY_BYTES = 16 * 2**20
# A shorter key is a local server's placeholder, such as "x", and may well be part of a label.
SHORTEST_SECRET = 8


class Transport:
    def __init__(self, endpoint: Endpoint, timeout: float) -> None:
        endpoint.check_key()
        self.endpoint = endpoint
        self.timeout = timeout
        self.key = endpoint.key()
        url = httpx.URL(endpoint.base_url)
        self.http = httpx.Client(
            headers={"Authorization": f"Bearer {self.key}"} if self.key else {},
            timeout=httpx.Timeout(timeout, connect=CONNECT_SECONDS),
            limits=httpx.Limits(max_connections=None, max_keepalive_connections=None),
            follow_redirects=False,
            # A proxy from the environment would get the key in the clear, and has another localhost.
            trust_env=url.scheme == "https" or url.host not in ("localhost", "127.0.0.1", "::1"),
        )

    def send(self, parts: Sequence[Part], parameters: Mapping[str, Any]) -> Reply:
        request = self.request(parts, parameters)
        started = time.monotonic()
        try:
            with closing(self.http.send(request, stream=True)) as response:
                body = self.parse(self.read(response, deadline=started + self.timeout))
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as error:
            raise Transient(
                UNREACHABLE, self.redact(f"Cannot reach {self.endpoint.base_url}: {error}.")
            ) from None
        except httpx.TimeoutException:
            raise Transient("timeout", f"There was no reply within {self.timeout:g} seconds.") from None
        except httpx.RequestError as error:
            raise Transient("connection_lost", self.redact(f"The connection broke: {error}")) from None
        # httpx ties a response to its stream in a cycle, which keeps the images until a full collection.
        response.stream = httpx.ByteStream(b"")
        if not response.is_success:
            headers = {name: self.redact(value) for name, value in response.headers.items()}
            raise http_failure(response.status_code, headers, body)
        return read_reply(body, time.monotonic() - started, parameters)

    def request(self, parts: Sequence[Part], parameters: Mapping[str, Any]) -> httpx.Request:
        """Built apart, so that only one encoded copy of the images is held during the call."""
        message = {"role": "user", "content": [content_part(part) for part in parts]}
        body = {"model": self.endpoint.model, "messages": [message], **parameters}
        return self.http.build_request("POST", self.endpoint.chat_url, json=body)

    def read(self, response: httpx.Response, deadline: float) -> bytes:
        """httpx times each read, and OpenRouter sends blanks for as long as its provider takes."""
        content = bytearray()
        for chunk in response.iter_bytes():
            content += chunk
            if time.monotonic() > deadline:
                raise httpx.ReadTimeout("too slow")
            if len(content) > LARGEST_REPLY_BYTES:
                raise CallFailed("not_a_completion", "The reply is far longer than any chat completion.")
        return bytes(content)

    def parse(self, content: bytes) -> Any:
        try:
            # Written out again first, since JSON has many ways to spell the same key.
            return json.loads(self.redact(json.dumps(json.loads(content))))
        except (ValueError, RecursionError):
            return self.redact(content.decode(errors="replace"))

    def redact(self, text: str) -> str:
        if len(self.key) < SHORTEST_SECRET:
            return text
        return text.replace(json.dumps(self.key)[1:-1], "[key]").replace(self.key, "[key]")


def content_part(part: Part) -> dict[str, Any]:
    if isinstance(part, str):
        return {"type": "text", "text": part}
    return {
        "type": "image_url",
        "image_url": {"url": f"data:image/jpeg;base64,{base64.b64encode(part).decode()}"},
    }
