"""The frames that PAWEval looks at, from one pass over the video.

Generated clips mostly have one keyframe, so a seek per frame would decode the clip again and again.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path

from av import VideoFrame
from av.container import InputContainer
from av.video.reformatter import VideoReformatter
from av.video.stream import VideoStream

from evaluation.video import Undecodable
from evaluation.video.opening import open_video
from evaluation.video.pictures import frame_jpeg
from evaluation.video.timeline import Timeline, timeline_of

SAMPLES_PER_SECOND = 2


@dataclass(frozen=True)
class Frame:
    index: int
    seconds: float
    jpeg: bytes


def sample_indices(frames: int, fps: Fraction | float) -> list[int]:
    """Two frames a second, and the first, the middle and the last.

    >>> sample_indices(16, 8)
    [0, 4, 8, 12, 15]
    """
    steps = range(math.ceil(SAMPLES_PER_SECOND * frames / fps))
    timed = {min(round(step * fps / SAMPLES_PER_SECOND), frames - 1) for step in steps}
    return sorted(timed | {0, frames // 2, frames - 1})


def count_samples(path: Path) -> int:
    """How many frames `sample_frames` gives, without decoding any."""
    timeline = timeline_of(path)
    return len(sample_indices(len(timeline.stamps), timeline.fps))


def sample_frames(path: Path) -> list[Frame]:
    """The sampled frames, or `Undecodable`. Run it through `isolation`."""
    timeline = timeline_of(path)
    if timeline.skippable and (frames := sample_by_timestamp(path, timeline)):
        return frames
    frames, decoded = sample_by_counting(path, timeline)
    if len(decoded) != len(timeline.stamps):
        # A cut can leave packets that show nothing, as when it splits an open GOP.
        frames, _ = sample_by_counting(path, replace(timeline, stamps=sorted(decoded)))
    return frames


def sample_by_timestamp(path: Path, timeline: Timeline) -> list[Frame] | None:
    """Skip what is neither wanted nor needed. None where the decoder does not bear the timeline out."""
    wanted = {timeline.stamps[index]: index for index in sample_indices(len(timeline.stamps), timeline.fps)}
    frames = []
    with open_video(path) as (container, stream):
        scaler = VideoReformatter()
        for frame in decode(container, stream, only=set(wanted)):
            if frame.pts in wanted:
                frames.append(sampled(frame, wanted[frame.pts], timeline, stream, scaler))
    borne_out = [frame.index for frame in frames] == sample_indices(len(timeline.stamps), timeline.fps)
    return frames if borne_out else None


def sample_by_counting(path: Path, timeline: Timeline) -> tuple[list[Frame], list[int]]:
    """Decode everything. Also gives the timestamps of all that was decoded."""
    wanted = set(sample_indices(len(timeline.stamps), timeline.fps))
    frames, stamps = [], []
    with open_video(path) as (container, stream):
        scaler = VideoReformatter()
        for index, frame in enumerate(decode(container, stream)):
            stamps.append(index if frame.pts is None else frame.pts)
            if index in wanted:
                frames.append(sampled(frame, index, timeline, stream, scaler))
    if not stamps:
        raise Undecodable("none of its frames can be decoded")
    return frames, stamps


def decode(
    container: InputContainer, stream: VideoStream, only: set[int] | None = None
) -> Iterator[VideoFrame]:
    decoder = stream.codec_context
    # Videos are decoded side by side, which costs less than threads within one.
    decoder.thread_count = 1
    for packet in container.demux(stream):
        if only is not None:
            decoder.skip_frame = "DEFAULT" if packet.pts in only else "NONREF"
        for frame in packet.decode():
            if frame.is_corrupt:
                raise Undecodable("it is damaged (a frame is corrupt)")
            yield frame


def sampled(
    frame: VideoFrame, index: int, timeline: Timeline, stream: VideoStream, scaler: VideoReformatter
) -> Frame:
    aspect = stream.sample_aspect_ratio or Fraction(1)
    picture = frame_jpeg(frame, Fraction(aspect.numerator, aspect.denominator), scaler)
    return Frame(index, float(timeline.time(index)), picture)
