"""All of a report's files as one ZIP, sent while it is being made."""

import io
import zipfile
from collections.abc import Iterator
from typing import Any

from pawannot.reports.exports import all_files
from pawannot.reports.results import Results

ARCHIVE = "report.zip"


class Outbox(io.RawIOBase):
    """A stream that cannot seek, so that ZipFile never goes back to what has been sent."""

    def __init__(self) -> None:
        self.waiting = bytearray()

    def write(self, data: Any) -> int:
        self.waiting += data
        return memoryview(data).nbytes

    def take(self) -> bytes:
        data, self.waiting = bytes(self.waiting), bytearray()
        return data


def archive_blocks(results: Results) -> Iterator[bytes]:
    outbox = Outbox()
    with zipfile.ZipFile(outbox, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, blocks in all_files(results):
            archive.writestr(f"report/{path}", b"".join(blocks))
            yield outbox.take()
    yield outbox.take()
