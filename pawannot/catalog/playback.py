"""Giving a stored video the copy that browsers play."""

import secrets
import tempfile
from pathlib import Path

from django.core.files.storage import default_storage

from evaluation.video.isolation import isolated
from evaluation.video.playback import write_playback
from pawannot.catalog import media
from pawannot.catalog.models import Video

# Encoding takes far longer than decoding.
PREPARE_SECONDS = 600


def ensure_playback(video: Video) -> None:
    """Fill in `playback` and `frame_times`, or raise `Undecodable`. Call it outside any transaction."""
    if video.playback:
        return
    with tempfile.TemporaryDirectory() as folder, media.local_file(video.original) as original:
        copy = Path(folder, "playback.mp4")
        frame_times = isolated(write_playback, original, copy, seconds=PREPARE_SECONDS)
        # A bucket's signed URL shows this name. A content hash would let an annotator match it to a file.
        token = secrets.token_hex(16)
        name = media.store(copy, f"playback/{token[:2]}/{token}.mp4")
    if not Video.objects.filter(pk=video.pk, playback="").update(playback=name, frame_times=frame_times):
        # Another process was quicker, and its copy may be playing already.
        default_storage.delete(name)
    video.refresh_from_db(fields=["playback", "frame_times"])
