"""Checking users' video files and keeping them, once for each content."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from evaluation.limits import MOST_VIDEO_BYTES, in_words
from evaluation.video import Undecodable
from evaluation.video.isolation import isolated_map
from evaluation.video.probe import probe
from pawannot.bulk import chunks
from pawannot.catalog import media
from pawannot.catalog.models import Video

# Called with the files done and the files in all.
Progress = Callable[[int, int], None]

# Copying waits on a disk or a bucket, not on a core.
COPIES_AT_ONCE = 8


def keep_originals(paths: Sequence[Path], progress: Progress) -> dict[Path, Video | Undecodable]:
    """Each file's video, unsaved if it is new, or why it is none. Known content is not decoded again."""
    progress(0, len(paths))
    too_large = Undecodable(f"it is larger than the limit of {in_words(MOST_VIDEO_BYTES)}")
    small = [path for path in paths if path.stat().st_size <= MOST_VIDEO_BYTES]
    with ThreadPoolExecutor(COPIES_AT_ONCE) as threads:
        hashes = dict(zip(small, threads.map(media.content_hash, small), strict=True))
        by_content: dict[str, Video | Undecodable] = {}
        for chunk in chunks(list(set(hashes.values()))):
            by_content |= {
                video.sha256: video for video in Video.objects.filter(sha256__in=chunk).only("sha256")
            }
        new = {sha256: path for path, sha256 in hashes.items() if sha256 not in by_content}
        copies: list[tuple[str, float, Future[str]]] = []
        for done, (sha256, timeline) in enumerate(zip(new, isolated_map(probe, new.values()), strict=True)):
            if isinstance(timeline, Undecodable):
                by_content[sha256] = timeline
            else:
                copies.append(
                    (sha256, timeline.seconds, threads.submit(media.store_original, new[sha256], sha256))
                )
            # Waiting for an older copy keeps the progress true, and stops at once on a full disk.
            if len(copies) > COPIES_AT_ONCE:
                copies[-COPIES_AT_ONCE - 1][2].result()
            progress(len(paths) - len(new) + done, len(paths))
        for sha256, seconds, copy in copies:
            by_content[sha256] = Video(sha256=sha256, original=copy.result(), seconds=seconds)

    progress(len(paths), len(paths))
    return {path: by_content[hashes[path]] if path in hashes else too_large for path in paths}


def save_videos(videos: Sequence[Video]) -> dict[str, int]:
    """The id of each content. Another import may have saved some of them meanwhile."""
    new = {video.sha256: video for video in videos if video.pk is None}
    # In one order everywhere, so that two imports never wait for each other's rows.
    Video.objects.bulk_create([new[sha256] for sha256 in sorted(new)], ignore_conflicts=True, batch_size=5000)
    ids = {video.sha256: video.pk for video in videos}
    for chunk in chunks(list(new)):
        ids.update(Video.objects.filter(sha256__in=chunk).values_list("sha256", "id"))
    return ids
