"""Giving stored videos the copies that browsers play. Call these outside any transaction."""

import secrets
import tempfile
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from django.core.files.storage import default_storage

from evaluation.video import Undecodable
from evaluation.video.isolation import WORKERS, isolated
from evaluation.video.playback import write_playback
from pawannot.catalog import media
from pawannot.catalog.models import Video

# Encoding takes far longer than decoding.
PREPARE_SECONDS = 600


def ensure_playback(video: Video) -> None:
    """Fill in `playback` and `frame_times`, or raise `Undecodable`."""
    if not video.playback:
        record_copy(video, *make_copy(video.original))


def prepare_videos(videos: Iterable[Video]) -> dict[int, str]:
    """`ensure_playback` on every core. Returns why it failed, by id, for those that it did."""
    errors = {}
    # The threads leave the database to this one. Twice the decoders, since they also wait on the storage.
    threads = ThreadPoolExecutor(2 * WORKERS)
    try:
        copies = {video: threads.submit(make_copy, video.original) for video in videos if not video.playback}
        for video, copy in copies.items():
            try:
                record_copy(video, *copy.result())
            except (Undecodable, OSError) as error:
                errors[video.id] = str(error) or type(error).__name__
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
    return errors


def preparation_error(video: Video) -> str:
    return prepare_videos([video]).get(video.id, "")


def make_copy(original: str) -> tuple[str, list[float]]:
    """Its name in the storage, and when it presents each frame."""
    with tempfile.TemporaryDirectory() as folder, media.local_file(original) as path:
        copy = Path(folder, "playback.mp4")
        frame_times = isolated(write_playback, path, copy, seconds=PREPARE_SECONDS)
        # A bucket's signed URL shows this name. A content hash would let an annotator match it to a file.
        token = secrets.token_hex(16)
        return media.store(copy, f"playback/{token[:2]}/{token}.mp4"), frame_times


def record_copy(video: Video, name: str, frame_times: list[float]) -> None:
    if Video.objects.filter(pk=video.pk, playback="").update(playback=name, frame_times=frame_times):
        video.playback, video.frame_times = name, frame_times
    else:
        # Another process was quicker, and its copy may be playing already.
        default_storage.delete(name)
        video.refresh_from_db(fields=["playback", "frame_times"])
