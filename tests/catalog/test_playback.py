import av
import numpy as np
import pytest
from django.core.files.storage import default_storage

from evaluation.video import Undecodable
from pawannot.catalog import media
from pawannot.catalog.models import Video
from pawannot.catalog.playback import ensure_playback
from tests.support.videos import BROKEN, GENERATOR, TRAPS, frame_shown

pytestmark = pytest.mark.django_db


def stored(path):
    sha256 = media.content_hash(path)
    return Video.objects.create(sha256=sha256, original=media.store_original(path, sha256), seconds=1)


def decoded(name):
    with av.open(default_storage.path(name)) as container:
        return list(container.decode(video=0))


@pytest.mark.parametrize("name", TRAPS)
def test_every_trap_becomes_plain_h264_that_names_nobody(name, tmp_path):
    video = stored(TRAPS[name].write(tmp_path))
    ensure_playback(video)

    content = media.read(video.playback)
    assert content.index(b"moov") < content.index(b"mdat")
    assert [word for word in (GENERATOR, "x264", "x265", "Lavf", "Lavc") if word.encode() in content] == []
    assert video.sha256[:16] not in video.playback
    with av.open(default_storage.path(video.playback)) as container:
        assert [stream.codec_context.name for stream in container.streams] == ["h264"]
        assert container.duration / av.time_base > video.frame_times[-1]
    frames = decoded(video.playback)
    width, height = (side + side % 2 for side in TRAPS[name].size)
    assert {(f.format.name, f.width, f.height, len(f.side_data)) for f in frames} == {
        ("yuv420p", width, height, 0)
    }
    assert [frame_shown(f.to_ndarray(format="rgb24")) for f in frames] == list(TRAPS[name].frames_shown)
    assert video.frame_times == pytest.approx([frame.time for frame in frames], abs=1e-5)
    assert video.frame_times[0] == 0


def test_a_varying_rate_is_kept(tmp_path):
    video = stored(TRAPS["variable_rate"].write(tmp_path))
    ensure_playback(video)
    assert video.frame_times == pytest.approx([(30 * n + 6 * n * n) / 1000 for n in range(12)])


def test_a_stream_that_fits_keeps_every_pixel(shared):
    video = stored(shared / "data/clips/coffee_accepting_a_gentle_pour.mp4")
    ensure_playback(video)
    for original, copy in zip(decoded(video.original), decoded(video.playback), strict=True):
        assert np.array_equal(original.to_ndarray(), copy.to_ndarray())


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_file_gets_no_copy(name, tmp_path):
    video = stored(BROKEN[name](tmp_path))
    with pytest.raises(Undecodable):
        ensure_playback(video)
    assert Video.objects.get().playback == ""


def test_of_two_that_prepare_one_video_the_first_copy_stays(tmp_path, settings):
    settings.MEDIA_ROOT = tmp_path / "media"
    first = stored(TRAPS["plain"].write(tmp_path))
    second = Video.objects.get()
    ensure_playback(first)
    ensure_playback(second)
    assert (second.playback, second.frame_times) == (first.playback, first.frame_times)
    assert list(settings.MEDIA_ROOT.glob("playback/*/*")) == [settings.MEDIA_ROOT / first.playback]
