"""A loopback stand-in for a VLM, which takes its time and always says the same."""

import json
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from evaluation.paweval.audit import BLOCKS

# Serves as a readout, an audit and a choice of future.
ANSWER = {
    "outcome_label": "left",
    "status": "TRUSTED",
    **{block: {"status": "PASS"} for block in BLOCKS},
    **dict.fromkeys(("future", "prompt"), "It falls to the left."),
}


@contextmanager
def slow_endpoint(seconds: float = 0.5) -> Iterator[str]:
    class Completions(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_POST(self) -> None:
            self.rfile.read(int(self.headers["Content-Length"]))
            time.sleep(seconds)
            body = json.dumps({"choices": [{"message": {"content": json.dumps(ANSWER)}}]}).encode()
            self.send_response_only(200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    with ThreadingHTTPServer(("127.0.0.1", 0), Completions) as server:
        server.socket.listen(128)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/v1"
        server.shutdown()
