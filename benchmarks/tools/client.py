"""An HTTP client that costs little, since it shares the machine with the server that it loads."""

import json
import select
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from typing import Any
from urllib.parse import urlencode


class Failed(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Client:
    """One connection and one person's cookies. It follows no redirects."""

    def __init__(self, port: int, token: str = "") -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=1800)
        self.headers = {"Authorization": f"Token {token}"} if token else {}
        self.cookies: dict[str, str] = {}

    def send(self, method: str, path: str, body: Any = None, form: dict[str, str] | None = None) -> bytes:
        headers = dict(self.headers)
        content = None
        if form is not None:
            content, headers["Content-Type"] = urlencode(form).encode(), "application/x-www-form-urlencoded"
        elif isinstance(body, bytes):
            content, headers["Content-Type"] = body, "application/octet-stream"
        elif body is not None:
            content, headers["Content-Type"] = json.dumps(body).encode(), "application/json"
        if self.cookies:
            headers["Cookie"] = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        self.drop_if_closed()
        self.connection.request(method, path, content, headers)
        response = self.connection.getresponse()
        reply = response.read()
        for line in response.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: cookie.coded_value for name, cookie in SimpleCookie(line).items()}
        if response.status >= 400:
            raise Failed(response.status, f"{method} {path} answered {response.status}: {reply[:300]!r}")
        return reply

    def json(self, method: str, path: str, body: Any = None) -> Any:
        return json.loads(self.send(method, path, body))

    def drop_if_closed(self) -> None:
        """Between requests, a connection has something to read only if the server has hung up."""
        if self.connection.sock and select.select([self.connection.sock], [], [], 0)[0]:
            self.connection.close()
