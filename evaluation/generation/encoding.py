"""A generator's frames as an H.264 file."""

from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path
from typing import Any

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace
from numpy.typing import NDArray
from PIL import Image

# Close to lossless to the eye. The outcome is often a small thing, such as the pips on a die.
X264_OPTIONS = {"crf": "17", "preset": "veryfast"}
# FFmpeg's number for BT.709 primaries, transfer and matrix alike.
BT709 = 1
# Resampling and half precision overshoot 0..1 a little. Frames in -1..1 or 0..255 are far outside this.
FLOAT_RANGE = (-0.25, 1.25)


class NotAVideo(Exception):
    """The message says what the generator returned instead."""


def write_frames(frames: Iterable[Any], path: Path, fps: float) -> None:
    with av.open(str(path), "w", format="mp4") as container:
        stream = container.add_stream("libx264", Fraction(fps).limit_denominator(1001), X264_OPTIONS)
        codec = stream.codec_context
        codec.colorspace = codec.color_primaries = codec.color_trc = BT709
        codec.color_range = ColorRange.MPEG
        first_shape = None
        for pixels in map(rgb_pixels, frames):
            height, width, _ = pixels.shape
            if first_shape is None:
                first_shape = pixels.shape
                # x264 refuses odd sizes.
                codec.width, codec.height = width + width % 2, height + height % 2
            if pixels.shape != first_shape:
                raise NotAVideo(f"frames of two sizes, {first_shape} and {pixels.shape}")
            padded = np.pad(pixels, [(0, height % 2), (0, width % 2), (0, 0)], mode="edge")
            frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(padded), format="rgb24").reformat(
                format="yuv420p", dst_colorspace=Colorspace.ITU709, dst_color_range=ColorRange.MPEG
            )
            container.mux(stream.encode(frame))
        if first_shape is None:
            raise NotAVideo("no frames")
        container.mux(stream.encode())


def rgb_pixels(frame: Any) -> NDArray[np.uint8]:
    try:
        pixels = np.asarray(frame.convert("RGB") if isinstance(frame, Image.Image) else frame)
    except (TypeError, ValueError) as error:
        raise NotAVideo(f"a frame that is no array ({error})") from None
    if pixels.ndim != 3 or pixels.shape[2] != 3 or not pixels.size:
        raise NotAVideo(f"a frame of shape {pixels.shape}, not (height, width, 3)")
    if pixels.dtype == np.uint8:
        return pixels
    if pixels.dtype.kind != "f":
        raise NotAVideo(f"a frame of {pixels.dtype}, not uint8 or floats from 0 to 1")
    # NaN fails this too. Clipped instead, a broken model would be scored as an unreadable one.
    if not FLOAT_RANGE[0] <= pixels.min() <= pixels.max() <= FLOAT_RANGE[1]:
        raise NotAVideo(f"a frame of floats from {pixels.min():g} to {pixels.max():g}, not from 0 to 1")
    scaled: NDArray[np.uint8] = (pixels.clip(0, 1) * 255).round().astype(np.uint8)
    return scaled
