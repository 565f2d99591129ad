"""Turning poses into pictures and video.

The demo films hundreds of clips before its first page, so a frame redraws only what has moved, straight
into the encoder's own colour planes.
"""

import cmath
import io
import math
from collections.abc import Sequence
from functools import cache

import av
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from pawannot.demo.simulator.choreography import Pose, choreograph
from pawannot.demo.simulator.drawing import FINE, HEIGHT, WIDTH
from pawannot.demo.simulator.stage import FPS
from pawannot.demo.simulator.stages import stage_of
from pawannot.demo.simulator.takes import Take

Box = tuple[int, int, int, int]
WHOLE = (0, 0, WIDTH, HEIGHT)
# Sprites are sampled at this many times their size: sharp when turned, and still free of jagged edges.
DETAIL = 1.5
# BT.601 in video range, which is what the files declare.
RGB_TO_YUV = (0.2568, 0.5041, 0.0979, 16, -0.1482, -0.291, 0.4392, 128, 0.4392, -0.3678, -0.0714, 128)
X264 = {
    "preset": "ultrafast",
    "qp": "19",
    "x264-params": "colormatrix=smpte170m:colorprim=bt709:transfer=iec61966-2-1:ipratio=2",
}


@cache
def sprite_of(scene_id: str) -> Image.Image:
    return stage_of(scene_id).sprite.convert("RGBa").reduce(round(FINE / DETAIL))


def bounds(scene_id: str, poses: Sequence[Pose]) -> Box:
    """What the poses cover, on even pixels because colour is stored at half size."""
    stage = stage_of(scene_id)
    width, height = (side / FINE for side in stage.sprite.size)
    points = [
        pose.place + (complex(x, y) - stage.pivot) * cmath.rect(1, pose.turn)
        for pose in poses
        for x in (0, width)
        for y in (0, height)
    ]
    xs = [min(max(point.real / 2, 1), WIDTH / 2 - 1) for point in points]
    ys = [min(max(point.imag / 2, 1), HEIGHT / 2 - 1) for point in points]
    return 2 * int(min(xs) - 1), 2 * int(min(ys) - 1), 2 * math.ceil(max(xs) + 1), 2 * math.ceil(max(ys) + 1)


def picture(scene_id: str, poses: Sequence[Pose], box: Box = WHOLE) -> Image.Image:
    stage = stage_of(scene_id)
    part = stage.backdrop.crop(box)
    for pose in poses:
        left, top, right, bottom = bounds(scene_id, [pose])
        # From a pixel of the picture back to one of the sprite.
        back = cmath.rect(DETAIL, -pose.turn)
        origin = (complex(left, top) - pose.place) * back + stage.pivot * DETAIL
        matrix = (back.real, -back.imag, origin.real, back.imag, back.real, origin.imag)
        posed = sprite_of(scene_id).transform(
            (right - left, bottom - top), Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR
        )
        behind = part.copy() if pose.opacity < 1 else None
        part.paste(posed, (left - box[0], top - box[1]), posed)
        if behind:
            part = Image.blend(behind, part, pose.opacity)
    return part


def paint(planes: NDArray[np.uint8], part: Image.Image, box: Box) -> None:
    left, top, right, bottom = box
    planes[top:bottom, left:right] = np.asarray(part.convert("L", RGB_TO_YUV[:4]))
    colour = np.asarray(part.reduce(2).convert("RGB", RGB_TO_YUV))[..., 1:].transpose(2, 0, 1)
    halves = planes[HEIGHT:].reshape(2, HEIGHT // 2, WIDTH // 2)
    halves[:, top // 2 : bottom // 2, left // 2 : right // 2] = colour


@cache
def empty_planes(scene_id: str) -> NDArray[np.uint8]:
    planes = np.empty((HEIGHT * 3 // 2, WIDTH), np.uint8)
    paint(planes, stage_of(scene_id).backdrop, WHOLE)
    return planes


def film(take: Take) -> bytes:
    """The take as an MP4 file."""
    file = io.BytesIO()
    planes = empty_planes(take.scene_id).copy()
    shown: list[Pose] = []
    with av.open(file, "w", "mp4") as container:
        stream = container.add_stream("libx264", FPS, X264)
        codec = stream.codec_context
        codec.width, codec.height, codec.thread_count = WIDTH, HEIGHT, 1
        for poses in choreograph(take):
            if poses != shown:
                box = bounds(take.scene_id, shown + poses)
                paint(planes, picture(take.scene_id, poses, box), box)
                shown = poses
            container.mux(stream.encode(av.VideoFrame.from_numpy_buffer(planes, "yuv420p")))
        container.mux(stream.encode())
    return file.getvalue()


def source_image(scene_id: str) -> Image.Image:
    """The moment before the action, with which every take of the scene begins."""
    start = stage_of(scene_id).move(0, np.zeros(1), np.random.default_rng(0))
    return picture(scene_id, [Pose(start.places[0], start.turns[0], 1)])
