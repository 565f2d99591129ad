import io
import subprocess
from fractions import Fraction

import av
import imageio_ffmpeg
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from evaluation.video import sampling
from evaluation.video.pictures import image_jpeg
from evaluation.video.sampling import count_samples, sample_frames, sample_indices
from tests.support.videos import H264, TRAPS, assert_upright_and_true_to_colour, ffmpeg, frame_shown

MOVING = "-f lavfi -i testsrc2=s=160x96:r=25:d=4"
OPEN_GOP = "-x264-params open-gop=1:keyint=20:min-keyint=20:scenecut=0:bframes=3:b-adapt=0"


def pixels(jpeg):
    return np.asarray(Image.open(io.BytesIO(jpeg)))


def plain_decode(path, height, width):
    """Every frame, by FFmpeg's own program, which shares none of our code."""
    output = (
        f"-fps_mode passthrough -vf scale={width}:{height}:flags=area:interl=-1 -f rawvideo -pix_fmt rgb24 -"
    )
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-v", "fatal", "-i", path, *output.split()]
    raw = subprocess.run(command, capture_output=True, check=True).stdout
    return np.frombuffer(raw, np.uint8).reshape(-1, height, width, 3)


def assert_equals_plain_decode(path, fps):
    frames = sample_frames(path)
    everything = plain_decode(path, *pixels(frames[0].jpeg).shape[:2])
    assert [frame.index for frame in frames] == sample_indices(len(everything), fps)
    assert frames[-1].index == len(everything) - 1
    for frame in frames:
        buffer = io.BytesIO()
        Image.fromarray(everything[frame.index]).save(buffer, "JPEG", quality=90)
        jpeg_error = np.abs(pixels(buffer.getvalue()) - everything[frame.index].astype(int)).mean()
        ours = pixels(frame.jpeg).astype(int)
        near = range(max(frame.index - 2, 0), min(frame.index + 3, len(everything)))
        errors = {index: np.abs(ours - everything[index]).mean() for index in near}
        # FFmpeg's own ways from YUV to RGB round differently, by about a level.
        assert errors[frame.index] <= jpeg_error + 1
        assert errors[frame.index] <= min(errors.values()) + 0.01


@pytest.mark.parametrize(
    ("frames", "fps", "expected"),
    [
        (1, 24, [0]),
        (16, 8, [0, 4, 8, 12, 15]),
        # Halves round to the even frame.
        (50, 25, [0, 12, 25, 38, 49]),
        (61, 15, [0, 8, 15, 22, 30, 38, 45, 52, 60]),
        (3, 0.5, [0, 1, 2]),
    ],
)
def test_indices(frames, fps, expected):
    assert sample_indices(frames, fps) == expected


@given(st.integers(1, 900), st.sampled_from([1, 8, 15, 16, 24, 25, 30, 60, Fraction(30000, 1001)]))
def test_indices_follow_the_protocol_to_the_letter(frames, fps):
    times = [
        Fraction(step, 2) for step in range(2 * frames + 1) if Fraction(step, 2) < Fraction(frames) / fps
    ]
    chosen = [round(time * fps) for time in times] + [0, frames // 2, frames - 1]
    assert sample_indices(frames, fps) == sorted({min(index, frames - 1) for index in chosen})


@pytest.mark.parametrize("name", TRAPS)
def test_traps_give_the_right_frames_upright_and_true_to_colour(name, tmp_path):
    trap = TRAPS[name]
    path = trap.write(tmp_path)
    frames = sample_frames(path)
    assert (frames[0].index, frames[-1].index) == (0, len(trap.frames_shown) - 1)
    assert count_samples(path) == len(frames)
    for frame in frames:
        picture = pixels(frame.jpeg)
        assert frame_shown(picture) == trap.frames_shown[frame.index]
        assert_upright_and_true_to_colour(picture)
        assert picture.shape[1] == min(trap.size[0], 768)


def test_a_variable_rate_clip_has_its_frames_true_times(tmp_path):
    for frame in sample_frames(TRAPS["variable_rate"].write(tmp_path)):
        assert frame.seconds == pytest.approx((30 * frame.index + 6 * frame.index**2) / 1000)


def test_real_clips_equal_a_plain_decode(shared):
    clips = [path for path in (shared / "data/clips").iterdir() if path.suffix != ".txt"]
    assert len(clips) == 12
    for clip in clips:
        with av.open(clip) as container:
            assert_equals_plain_decode(clip, Fraction(str(container.streams.video[0].average_rate)))


@pytest.mark.parametrize(
    ("encoding", "reading", "writing", "suffix"),
    [
        pytest.param(OPEN_GOP, "", "", ".mp4", id="open GOP"),
        pytest.param(OPEN_GOP, "-ss 1", "", ".mp4", id="open GOP, trimmed"),
        pytest.param(OPEN_GOP, "-ss 1", "", ".mkv", id="open GOP, cut at a keyframe"),
        pytest.param("", "-ss 0.52", "", ".mov", id="trimmed"),
        pytest.param("", "-display_rotation 270", "", ".mp4", id="rotated"),
        pytest.param("", "-display_rotation 180", "", ".mp4", id="upside down"),
        pytest.param("", "", "-movflags frag_keyframe+empty_moov", ".mp4", id="fragmented"),
        pytest.param("-flags +ildct+ilme", "", "", ".mp4", id="interlaced"),
        pytest.param("-frames:v 1", "", "", ".mp4", id="one frame"),
        pytest.param("-frames:v 1", "", "", ".mkv", id="one frame in Matroska"),
    ],
)
def test_awkward_files_equal_a_plain_decode(encoding, reading, writing, suffix, tmp_path):
    whole, path = tmp_path / "whole.mp4", tmp_path / f"clip{suffix}"
    ffmpeg(*f"{MOVING} {H264} {encoding}".split(), whole)
    ffmpeg(*reading.split(), "-i", whole, "-c", "copy", *writing.split(), path)
    assert_equals_plain_decode(path, fps=25)


def test_skipping_frames_changes_no_byte_and_is_what_runs(tmp_path, monkeypatch):
    path = tmp_path / "clip.mp4"
    ffmpeg(*f"{MOVING} {H264} {OPEN_GOP}".split(), path)
    with monkeypatch.context() as patch:
        patch.delattr(sampling, "sample_by_counting")
        skipping = sample_frames(path)
    monkeypatch.setattr(sampling, "sample_by_timestamp", lambda *_: None)
    assert sample_frames(path) == skipping


def test_a_source_image_is_upright_small_and_untagged():
    exif, buffer = Image.Exif(), io.BytesIO()
    exif[274], exif[305] = 6, "SecretGenerator"
    Image.new("RGB", (2000, 1000), "teal").save(buffer, "JPEG", exif=exif, comment="SecretGenerator")
    jpeg = image_jpeg(buffer.getvalue())
    assert pixels(jpeg).shape == (768, 384, 3)
    assert b"SecretGenerator" not in jpeg


@pytest.mark.parametrize(("mode", "colour", "grey"), [("I;16", 32896, 128), ("RGBA", 0, 255), ("L", 60, 60)])
def test_a_source_image_keeps_its_brightness(mode, colour, grey):
    buffer = io.BytesIO()
    Image.new(mode, (32, 32), colour).save(buffer, "PNG")
    assert pixels(image_jpeg(buffer.getvalue())).mean() == pytest.approx(grey, abs=1)
