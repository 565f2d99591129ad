"""Whatever a generator returned, as a rollout's file."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from evaluation.formats.drafts import draft_of
from evaluation.formats.rollouts import VIDEO_SUFFIXES
from evaluation.generation.encoding import NotAVideo, write_frames
from evaluation.generation.generator import users_frames
from evaluation.phrases import shown
from evaluation.video import Undecodable
from evaluation.video.isolation import isolated
from evaluation.video.probe import probe


def save_video(result: object, path: Path, fps: float, headline: str) -> None:
    """Frames are encoded, and a file or its bytes copied. Only a whole video ever has the rollout's name."""
    if isinstance(result, str | os.PathLike):
        source = Path(result)
        if source.suffix.lower() not in VIDEO_SUFFIXES or not source.is_file():
            raise NotAVideo(
                f"{shown(str(source))}, which is no {', '.join(VIDEO_SUFFIXES)} file on this machine"
            )
        with draft_of(path.with_suffix(source.suffix.lower())) as draft:
            shutil.copyfile(source, draft)
            check_decodes(draft)
    elif isinstance(result, bytes):
        with draft_of(path) as draft:
            draft.write_bytes(result)
            check_decodes(draft)
    elif isinstance(result, Iterable):
        with draft_of(path) as draft:
            write_frames(users_frames(result, headline), draft, fps)
    else:
        raise NotAVideo(shown(result))


def check_decodes(path: Path) -> None:
    try:
        isolated(probe, path)
    except Undecodable as error:
        raise NotAVideo(f"a file that is no usable video: {error}") from None
