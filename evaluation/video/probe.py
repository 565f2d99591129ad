"""What a file holds, and whether it is a usable video at all."""

from dataclasses import dataclass
from pathlib import Path

from evaluation.video import Undecodable
from evaluation.video.opening import open_video
from evaluation.video.timeline import timeline_of


@dataclass(frozen=True)
class VideoInfo:
    # As stored, before any rotation.
    width: int
    height: int
    frames: int
    fps: float
    seconds: float
    codec: str


def probe(path: Path) -> VideoInfo:
    """Read every packet and decode the first frame, or raise `Undecodable`. Run it through `isolation`."""
    timeline = timeline_of(path)
    with open_video(path) as (container, stream):
        stream.codec_context.thread_count = 1
        first = next(container.decode(stream), None)
        if first is None:
            raise Undecodable("none of its frames can be decoded")
        codec = stream.codec_context.codec.canonical_name
    return VideoInfo(
        first.width, first.height, len(timeline.stamps), float(timeline.fps), timeline.seconds, codec
    )
