"""When each frame of a video is shown, read from its packets without decoding them."""

from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from av.container import InputContainer
from av.video.stream import VideoStream

from evaluation import limits
from evaluation.video import Undecodable
from evaluation.video.opening import open_video

# FFmpeg's own guess, for a stream that states no rate.
DEFAULT_FPS = Fraction(25)


@dataclass(frozen=True)
class Timeline:
    # The timestamps of the frames that are shown, in order, and the seconds that one tick lasts.
    stamps: list[int]
    tick: Fraction
    stated_fps: Fraction
    # Whether the packets come in another order than the frames are shown in.
    reordered: bool
    # Whether there are frames that a decoder can leave out, and each packet says which frame it is.
    skippable: bool

    @property
    def fps(self) -> Fraction:
        """The stated rate where the frames bear it out, and else their average."""
        steps, span = len(self.stamps) - 1, self.time(-1)
        if span == 0 or abs(span * self.stated_fps - steps) < 0.5:
            return self.stated_fps
        return steps / span

    @property
    def seconds(self) -> float:
        return float(len(self.stamps) / self.fps)

    def time(self, index: int) -> Fraction:
        return (self.stamps[index] - self.stamps[0]) * self.tick


def timeline_of(path: Path) -> Timeline:
    with open_video(path, quickly=True) as (container, stream):
        return read_timeline(container, stream)


def read_timeline(container: InputContainer, stream: VideoStream) -> Timeline:
    """Reads the container to its end. The header's frame count is no use: a trimmed MP4 overstates it."""
    stamps: list[int | None] = []
    for count, packet in enumerate(container.demux(stream)):
        if count > limits.VIDEO_FRAMES:
            raise Undecodable(f"it is over the limit of {limits.VIDEO_FRAMES:,} frames")
        if packet.is_corrupt:
            raise Undecodable("it is damaged or cut short")
        if packet.size and not packet.is_discard:
            # AVI keeps only the order of decoding, though that has the right count and spacing.
            stamp = packet.dts if packet.pts is None or container.format.name == "avi" else packet.pts
            stamps.append(stamp)
    # Matroska has no time for the frames that a cut left before its start.
    shown = sorted(stamp for stamp in stamps if stamp is not None)
    if not shown or stream.time_base is None:
        raise Undecodable("it has no frames")
    rate = stream.average_rate or stream.guessed_rate or DEFAULT_FPS
    timeline = Timeline(
        shown,
        tick=Fraction(stream.time_base.numerator, stream.time_base.denominator),
        stated_fps=Fraction(rate.numerator, rate.denominator),
        reordered=shown != stamps,
        # Only H.264 says of each frame whether any other depends on it. Those that none does come late.
        skippable=stream.codec_context.name == "h264" and None not in stamps and shown != stamps,
    )
    if timeline.seconds > limits.VIDEO_SECONDS:
        raise Undecodable(
            f"its {timeline.seconds:,.0f} seconds are over the limit of {limits.VIDEO_SECONDS:,}"
        )
    return timeline
