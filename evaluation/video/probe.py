"""Whether a file is a usable video at all."""

from pathlib import Path

from av import VideoFrame

from evaluation.video import Undecodable
from evaluation.video.opening import open_video
from evaluation.video.timeline import Timeline, timeline_of


def probe(path: Path) -> Timeline:
    """Read every packet and decode the first frame, or raise `Undecodable`. Run it through `isolation`."""
    timeline = timeline_of(path)
    first_frame(path)
    return timeline


def first_frame(path: Path) -> VideoFrame:
    with open_video(path, quickly=True) as (container, stream):
        stream.codec_context.thread_count = 1
        frame = next(container.decode(stream), None)
    if frame is None:
        raise Undecodable("none of its frames can be decoded")
    return frame
