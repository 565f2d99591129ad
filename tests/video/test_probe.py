import random
import socket

import pytest

from evaluation import limits
from evaluation.video import Undecodable
from evaluation.video.probe import first_frame, probe
from evaluation.video.sampling import sample_frames
from tests.support.videos import BROKEN, H264, TRAPS, Trap, ffmpeg

CONTAINERS = {
    "index_last": TRAPS["plain"],
    "index_first": Trap(".mp4", f"{H264} -movflags +faststart"),
    **{name: TRAPS[name] for name in ("vp9_webm", "h264_mkv", "mjpeg_avi", "gif", "prores")},
}


def test_a_trimmed_clip_counts_the_frames_that_it_shows(tmp_path):
    path = TRAPS["trimmed"].write(tmp_path)
    timeline, first = probe(path), first_frame(path)
    assert (first.width, first.height, len(timeline.stamps), timeline.fps) == (192, 128, 8, 12)
    assert timeline.seconds == pytest.approx(8 / 12)


@pytest.mark.parametrize("read", [probe, sample_frames])
@pytest.mark.parametrize("name", BROKEN)
def test_broken_files_are_undecodable_and_not_named(name, read, tmp_path):
    with pytest.raises(Undecodable) as caught:
        read(BROKEN[name](tmp_path))
    assert str(tmp_path) not in str(caught.value)


@pytest.mark.parametrize("name", CONTAINERS)
def test_a_file_cut_anywhere_is_caught(name, tmp_path):
    path = CONTAINERS[name].write(tmp_path)
    whole = path.read_bytes()
    for size in [*range(1, len(whole), len(whole) // 40), len(whole) - 1]:
        path.write_bytes(whole[:size])
        with pytest.raises(Undecodable):
            probe(path)


@pytest.mark.parametrize("name", CONTAINERS)
def test_damage_raises_nothing_but_undecodable(name, tmp_path):
    path = CONTAINERS[name].write(tmp_path)
    whole, chance, refused = path.read_bytes(), random.Random(0), 0
    for _ in range(40):
        damaged = bytearray(whole)
        for _ in range(20):
            damaged[chance.randrange(len(whole))] = chance.randrange(256)
        path.write_bytes(damaged)
        try:
            assert probe(path).stamps and sample_frames(path)
        except Undecodable:
            refused += 1
    assert refused


def test_data_after_the_video_does_no_harm(tmp_path):
    path = TRAPS["plain"].write(tmp_path)
    path.write_bytes(path.read_bytes() + b"A phone's own trailer, which is no box.")
    assert len(probe(path).stamps) == 12


def test_a_tag_that_is_not_utf8_does_no_harm(tmp_path):
    path = TRAPS["tagged_with_sound"].write(tmp_path)
    path.write_bytes(path.read_bytes().replace(b"Secret", b"S\xe9cret"))
    assert len(probe(path).stamps) == 12


def test_a_live_recording_states_no_length(tmp_path):
    assert (
        len(probe(Trap(".webm", "-pix_fmt yuv420p -deadline realtime -live 1").write(tmp_path)).stamps) == 12
    )


@pytest.mark.parametrize("name", ["clip.mp4", "clip.m3u8"])
def test_a_playlist_opens_no_connection(name, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/segment.ts"
        (tmp_path / name).write_text(f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{url}\n#EXT-X-ENDLIST\n")
        with pytest.raises(Undecodable):
            probe(tmp_path / name)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_a_name_is_never_taken_for_a_protocol(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert len(probe(TRAPS["plain"].write(tmp_path).rename("concat:a|b %d.mp4")).stamps) == 12


@pytest.mark.parametrize("limit", ["VIDEO_PIXELS", "VIDEO_FRAMES", "VIDEO_SECONDS"])
def test_each_limit_is_named(limit, tmp_path, monkeypatch):
    ffmpeg(
        *f"-f lavfi -i testsrc2=s=160x96:r=25:d=11 {H264} -preset ultrafast".split(), tmp_path / "clip.mp4"
    )
    monkeypatch.setattr(limits, limit, 10)
    with pytest.raises(Undecodable, match="over the limit of 10"):
        probe(tmp_path / "clip.mp4")
