"""Training sets of one size that differ only in how often one outcome occurs."""

import csv
import shutil
import tempfile
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

from evaluation.formats.spreadsheet import spreadsheet_safe
from evaluation.intervals import random_stream
from evaluation.planning.plans import largest_remainder
from evaluation.problems import Conflict, Refusal


@dataclass(frozen=True, order=True)
class Clip:
    """A video with a decisive label."""

    run: str
    scene_id: str
    repeat_index: int
    label: str
    caption: str
    # Its name in storage. Rollouts with the same content have the same name.
    video: str


def mix(
    clips: Sequence[Clip], outcome: str, shares: Sequence[int], size: int, seed: int = 0
) -> dict[int, list[Clip]]:
    """For each percentage, `size` different videos. Neighbouring sets share as many of them as they can."""
    rng = random_stream(seed, "mixture")
    distinct = list({clip.video: clip for clip in sorted(clips)}.values())
    shuffled = [distinct[n] for n in rng.permutation(len(distinct))]
    hits = [clip for clip in shuffled if clip.label == outcome]
    others = [clip for clip in shuffled if clip.label != outcome]

    def needed(size: int) -> tuple[int, int]:
        return split(max(shares), size)[0], split(min(shares), size)[1]

    def fits(size: int) -> bool:
        return needed(size)[0] <= len(hits) and needed(size)[1] <= len(others)

    if not fits(size):
        largest = next(smaller for smaller in range(min(size, len(distinct)), -1, -1) if fits(smaller))
        raise Refusal(
            f"Too few clips with decisive labels. Sets of {size:,} need {needed(size)[0]:,} of {outcome!r} "
            f"and {needed(size)[1]:,} of other outcomes; there are {len(hits):,} and {len(others):,}. "
            + (f"Label more clips, or use --size {largest}." if largest else "Label more clips.")
        )
    sets = {}
    for share in shares:
        with_outcome, without = split(share, size)
        chosen = hits[:with_outcome] + others[:without]
        # Some trainers read their files in order.
        sets[share] = [chosen[n] for n in rng.permutation(size)]
    return sets


def split(share: int, size: int) -> list[int]:
    return largest_remainder([share, 100 - share], size)


def set_name(share: int) -> str:
    return f"share-{share:03d}"


def write_sets(
    sets: Mapping[int, Sequence[Clip]],
    output: Path,
    local_file: Callable[[str], AbstractContextManager[Path]],
    notice: str = "",
) -> None:
    """A folder of video and caption pairs for each set, and a `video,prompt` table beside it. All or none."""
    output = output.resolve()
    if output.exists() and any(output.iterdir()):
        raise Conflict(
            f"{output} is not empty, and a trainer would read what is there. Choose a new --output."
        )
    output.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=output.parent, prefix=f".{output.name}-") as scratch:
        draft = Path(scratch, "sets")
        for share, clips in sets.items():
            folder = draft / set_name(share)
            folder.mkdir(parents=True)
            with folder.with_suffix(".csv").open("w", encoding="utf-8", newline="") as file:
                table = csv.writer(file)
                table.writerow(["video", "prompt", "label", "model", "scene_id", "repeat_index"])
                for number, clip in enumerate(clips):
                    copy = folder / f"{number:05d}{Path(clip.video).suffix}"
                    with local_file(clip.video) as source:
                        shutil.copyfile(source, copy)
                    copy.with_suffix(".txt").write_text(clip.caption, encoding="utf-8")
                    texts = [clip.caption, clip.label, clip.run, clip.scene_id]
                    table.writerow([copy.name, *map(spreadsheet_safe, texts), clip.repeat_index])
        if notice:
            # With no suffix, as a trainer would take a .txt file for a caption.
            (draft / "NOTICE").write_text(f"{notice}\n", encoding="utf-8")
        if output.exists():
            output.rmdir()
        draft.rename(output)
