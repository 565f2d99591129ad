"""The copy of a video that browsers play: upright H.264 with no sound, and nothing that names its maker."""

import subprocess
import tempfile
from itertools import pairwise
from pathlib import Path

import av
import ffmpeg
import imageio_ffmpeg
from av import VideoFrame
from av.bitstream import BitStreamFilterContext
from av.video.reformatter import ColorRange

from evaluation.video import Undecodable
from evaluation.video.opening import DEMUXERS, open_video
from evaluation.video.probe import first_frame
from evaluation.video.timeline import Timeline, timeline_of

LONGEST_SIDE = 1920
BROWSER_PROFILES = ("Constrained Baseline", "Baseline", "Main", "High")
# Stepping back decodes from the keyframe before.
KEYFRAME_INTERVAL = 24

# Numbers from the H.264 standard.
SEI, UNSPECIFIED, BT709, BT601, SRGB = 6, 2, 1, 6, 13


def write_playback(original: Path, copy: Path) -> list[float]:
    """Write the copy, and return the second at which it presents each frame. Run it through `isolation`."""
    if fits_browsers(original, first := first_frame(original)):
        remux(original, first, copy)
    else:
        with tempfile.TemporaryDirectory(dir=copy.parent) as folder:
            encoded = Path(folder, "encoded.mp4")
            transcode(original, encoded)
            remux(encoded, first_frame(encoded), copy)
    timeline = timeline_of(copy)
    return [round(float(stamp * timeline.tick), 5) for stamp in timeline.stamps]


def fits_browsers(path: Path, first: VideoFrame) -> bool:
    """Whether the stream can be copied as it is, which is far quicker and loses nothing."""
    timeline = timeline_of(path)
    with open_video(path, quickly=True) as (container, stream):
        return (
            stream.codec_context.name == "h264"
            and stream.profile in BROWSER_PROFILES
            and first.format.name == "yuv420p"
            and first.color_range != ColorRange.JPEG
            and first.width % 2 == first.height % 2 == 0
            and max(first.width, first.height) <= LONGEST_SIDE
            and float(stream.sample_aspect_ratio or 1) == 1
            and first.side_data.get("DISPLAYMATRIX") is None
            # Every packet must be one frame that is shown, at a time of its own. AVI does not keep the
            # times, and a trimmed file holds frames that it hides.
            and container.format.name != "avi"
            and first.pts == timeline.stamps[0]
            and len(set(timeline.stamps)) == sum(packet.size > 0 for packet in container.demux(stream))
            # With both, an MP4's stated length can fall short of its last frames, and players stop there.
            and not (timeline.reordered and rate_varies(timeline))
        )


def rate_varies(timeline: Timeline) -> bool:
    gaps = [later - earlier for earlier, later in pairwise(timeline.stamps)]
    return max(gaps) > 1.1 * min(gaps)


def transcode(original: Path, encoded: Path) -> None:
    with open_video(original) as (_, stream):
        index = stream.index
    # FFmpeg has applied any rotation by the time that these filters run.
    shrink = f"min(1,{LONGEST_SIDE}/max(iw*sar,ih))"
    command = (
        ffmpeg.input(f"file:{original}", format_whitelist=DEMUXERS, protocol_whitelist="file")[str(index)]
        .filter(
            "scale",
            w=f"max(2,2*round(iw*sar*{shrink}/2))",
            h=f"max(2,2*round(ih*{shrink}/2))",
            out_color_matrix="bt709",
            out_range="tv",
            flags="bicubic+accurate_rnd+full_chroma_int",
        )
        .filter("setsar", 1)
        .output(
            f"file:{encoded}",
            vcodec="libx264",
            pix_fmt="yuv420p",
            preset="veryfast",
            crf=17,
            g=KEYFRAME_INTERVAL,
            # Each frame once, in order and at its own time, however the rate varies.
            bf=0,
            fps_mode="vfr",
            enc_time_base="1/90000",
        )
        .global_args("-nostdin", "-loglevel", "error")
        .compile(imageio_ffmpeg.get_ffmpeg_exe())
    )
    if (result := subprocess.run(command, capture_output=True)).returncode:
        if b"No space left" in result.stderr:
            raise OSError("there is no space left for a playback copy")
        raise Undecodable("FFmpeg could not convert it for browsers")


def remux(source: Path, first: VideoFrame, copy: Path) -> None:
    """Copy the picture stream alone, starting at zero, with its index first and its SEI messages gone."""
    start = first.pts or 0
    # Where tags are missing, browsers guess by the picture's size. These make them show what FFmpeg
    # decodes, which is what the judge sees.
    matrix = BT601 if first.colorspace == UNSPECIFIED else first.colorspace
    primaries = BT709 if first.color_primaries == UNSPECIFIED else first.color_primaries
    transfer = SRGB if first.color_trc in (UNSPECIFIED, BT709, BT601) else first.color_trc
    filters = (
        f"filter_units=remove_types={SEI},h264_metadata=matrix_coefficients={matrix}"
        f":colour_primaries={primaries}:transfer_characteristics={transfer}:video_full_range_flag=0"
    )
    options = {"movflags": "+faststart", "fflags": "+bitexact"}
    # Not quickly: Matroska stores no decoding times, and FFmpeg works them out from its trial frames.
    with open_video(source) as (container, stream), av.open(copy, "w", "mp4", options) as output:
        copied = output.add_stream_from_template(stream, opaque=True)
        cleaner = BitStreamFilterContext(filters, stream, copied)
        codec = copied.codec_context
        codec.colorspace, codec.color_primaries, codec.color_trc = matrix, primaries, transfer
        for packet in container.demux(stream):
            tick = packet.time_base
            for cleaned in cleaner.filter(packet) if packet.size else []:
                cleaned.pts = None if cleaned.pts is None else cleaned.pts - start
                cleaned.dts = None if cleaned.dts is None else cleaned.dts - start
                cleaned.time_base = tick
                cleaned.stream = copied
                output.mux(cleaned)
