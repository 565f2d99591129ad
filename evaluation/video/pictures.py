"""Frames and source images as the JPEGs that a VLM is sent."""

import io
import struct
from fractions import Fraction

from av import VideoFrame
from av.video.reformatter import VideoReformatter
from PIL import Image, ImageOps

LONGEST_SIDE = 768
JPEG_QUALITY = 90

# By the signs of a display matrix's a, b, c and d. Decoders leave it to the player to apply.
TURNS = {
    (-1, 0, 0, 1): Image.Transpose.FLIP_LEFT_RIGHT,
    (1, 0, 0, -1): Image.Transpose.FLIP_TOP_BOTTOM,
    (-1, 0, 0, -1): Image.Transpose.ROTATE_180,
    (0, -1, 1, 0): Image.Transpose.ROTATE_90,
    (0, 1, -1, 0): Image.Transpose.ROTATE_270,
    (0, 1, 1, 0): Image.Transpose.TRANSPOSE,
    (0, -1, -1, 0): Image.Transpose.TRANSVERSE,
}


def fitted(width: float, height: float) -> tuple[int, int]:
    scale = min(LONGEST_SIDE / max(width, height), 1)
    return max(round(width * scale), 1), max(round(height * scale), 1)


def jpeg(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "JPEG", quality=JPEG_QUALITY)
    return buffer.getvalue()


def upright_picture(content: bytes) -> Image.Image:
    """An image file's picture in RGB, upright, and with none of its tags."""
    with Image.open(io.BytesIO(content)) as opened:
        image = ImageOps.exif_transpose(opened)
    if image.mode.startswith("I"):
        # Pillow would clip 16-bit greys to white.
        image = image.point(lambda value: value / 257)
    image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    image.info.clear()
    return image.convert("RGB")


def image_jpeg(content: bytes) -> bytes:
    image = upright_picture(content)
    return jpeg(image.resize(fitted(*image.size), Image.Resampling.LANCZOS))


def frame_jpeg(frame: VideoFrame, pixel_aspect: Fraction, scaler: VideoReformatter) -> bytes:
    """A frame as a player shows it. Going through RGB applies the stream's own colour matrix and range."""
    size = fitted(float(frame.width * pixel_aspect), frame.height)
    plane = scaler.reformat(frame, *size, format="rgb0", interpolation="AREA", threads=1).planes[0]
    image = Image.frombuffer("RGBX", size, plane, "raw", "RGBX", plane.line_size, 1)  # type: ignore[arg-type]
    if matrix := frame.side_data.get("DISPLAYMATRIX"):
        a, b, _, c, d = ((value > 0) - (value < 0) for value in struct.unpack_from("5i", bytes(matrix)))
        if (a, b, c, d) in TURNS:
            image = image.transpose(TURNS[a, b, c, d])
    return jpeg(image)
