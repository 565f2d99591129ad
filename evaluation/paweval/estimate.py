"""What a run would send, counted without sending it."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from evaluation.phrases import counted
from evaluation.video import Undecodable
from evaluation.video.isolation import isolated
from evaluation.video.sampling import count_samples


@dataclass(frozen=True)
class Estimate:
    videos: int
    calls: int
    images: int
    undecodable: int

    def __str__(self) -> str:
        sent = f"{counted(self.calls, 'call')} with {counted(self.images, 'image')}"
        skipped = f" {counted(self.undecodable, 'more video')} cannot be decoded." if self.undecodable else ""
        return f"Would judge {counted(self.videos, 'video')} in {sent}, not counting retries.{skipped}"


def images_per_call(video: Path) -> int | None:
    """Its frames and the source image. None if it cannot be decoded."""
    try:
        return 1 + isolated(count_samples, video)
    except Undecodable:
        return None


def estimate(videos: Iterable[tuple[int | None, bool]], audit: bool) -> Estimate:
    """From each video's `images_per_call`, and whether it has its answer already."""
    judged = calls = images = undecodable = 0
    for per_call, answered in videos:
        if per_call is None:
            undecodable += 1
            continue
        needed = (not answered) + audit
        judged, calls, images = judged + 1, calls + needed, images + needed * per_call
    return Estimate(judged, calls, images, undecodable)
