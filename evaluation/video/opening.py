"""The one way to hand a user's video to FFmpeg."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import av
from av.container import InputContainer
from av.stream import Disposition
from av.video.stream import VideoStream

from evaluation import limits
from evaluation.video import Undecodable
from evaluation.video.truncation import is_truncated

# FFmpeg goes by content, not by suffix, and its playlist formats open other files and URLs. These cannot.
DEMUXERS = "mov,matroska,avi,gif"
# A stream can outgrow its header. Twice the limit, since decoders count their padding too.
DECODER_OPTIONS = {"max_pixels": str(limits.VIDEO_PIXELS * 2)}
# Tags are not always UTF-8. PyAV 19 allows for that itself, and takes no such option.
LENIENT_TAGS: dict[str, Any] = (
    {"metadata_errors": "replace"} if int(av.__version__.split(".")[0]) < 19 else {}
)


@contextmanager
def open_video(path: Path, *, quickly: bool = False) -> Iterator[tuple[InputContainer, VideoStream]]:
    """Open a video and its picture stream. FFmpeg's errors, also those in the block, become `Undecodable`."""
    try:
        file = path.open("rb")
    except OSError as error:
        raise Undecodable(f"it cannot be read ({error.strerror})") from error
    with file:
        if not file.peek(1):
            raise Undecodable("it is empty")
        if is_truncated(file):
            raise Undecodable("it is cut short, as by an unfinished download or copy")
        file.seek(0)
        # To open a file FFmpeg decodes a frame or more. Packets and the first frame can be had without.
        probing = {"skip_frame": "all"} if quickly else {}
        try:
            container = av.open(
                file,
                "r",
                container_options={"format_whitelist": DEMUXERS, "protocol_whitelist": "none"},
                options=DECODER_OPTIONS | probing,
                **LENIENT_TAGS,
            )
        except (av.FFmpegError, OSError) as error:
            raise Undecodable("it is not a whole MP4, MOV, WebM, MKV, AVI or GIF video") from error
        with container:
            try:
                yield container, picture_stream(container)
            except av.FFmpegError as error:
                raise Undecodable(f"it is damaged ({error.strerror})") from error


def picture_stream(container: InputContainer) -> VideoStream:
    streams = [s for s in container.streams.video if not s.disposition & Disposition.attached_pic]
    if not streams:
        raise Undecodable("it has no picture")
    stream = streams[0]
    if stream.codec_context is None:
        raise Undecodable("its codec is not one that FFmpeg can decode")
    check_size(stream.codec_context.width, stream.codec_context.height)
    stream.codec_context.options = dict(DECODER_OPTIONS)
    return stream


def check_size(width: int, height: int) -> None:
    if width * height > limits.VIDEO_PIXELS:
        raise Undecodable(
            f"its {width} x {height} frames are over the limit of {limits.VIDEO_PIXELS:,} pixels"
        )
