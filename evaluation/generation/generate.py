"""Calling a generator once for each line of a plan, into the released rollout layout."""

import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from PIL import Image

from evaluation.benchmark import Benchmark
from evaluation.formats.drafts import draft_of
from evaluation.formats.plans import PlanLine
from evaluation.formats.rollouts import STEM, VIDEO_SUFFIXES, rollout_path
from evaluation.generation.encoding import NotAVideo
from evaluation.generation.generator import Generator, arguments_taken, users_code
from evaluation.generation.record import RECORD_NAME, checked_record
from evaluation.generation.saving import save_video
from evaluation.generation.scene_noise import Noise, RolloutNoise, SceneNoise
from evaluation.problems import Refusal
from evaluation.video.pictures import upright_picture


def generate(
    *,
    benchmark: Benchmark,
    plan: Sequence[PlanLine],
    source_image: Callable[[str], bytes],
    generator: Generator,
    output: Path,
    noise: str = Noise.INDEPENDENT,
    seed: int = 0,
    fps: float = 24,
    name: str = "",
    on_video: Callable[[], None] = lambda: None,
) -> int:
    """Make the videos that `output` lacks, and return how many that was.

    Processes that are given the same plan and folder share the work, a scene at a time. `name` stands for
    the generator in the folder's records.
    """
    recipe = Recipe(generator, arguments_taken(generator), output, Noise(noise), seed, fps, name)
    if recipe.noise == Noise.C2C and "noise" not in recipe.arguments:
        raise Refusal("Coupled noise would change nothing: the generator has no `noise` parameter. Add one.")
    scenes = defaultdict(list)
    for line in plan:
        scenes[line.scene_id].append(line)
    # Refused now, not hours from now when the scene's turn comes.
    for scene_id, lines in scenes.items():
        recipe.record(scene_id, lines)
    made = 0
    for scene_id, lines in scenes.items():
        (output / scene_id).mkdir(parents=True, exist_ok=True)
        try:
            held = FileLock(output / scene_id / ".lock").acquire(blocking=False)
        except Timeout:
            continue
        with held:
            if not (missing := missing_lines(output, lines)):
                continue
            record = recipe.record(scene_id, lines)
            with draft_of(output / scene_id / RECORD_NAME) as draft:
                draft.write_text(json.dumps(record, indent=2), encoding="utf-8")
            picture = upright_picture(source_image(scene_id))
            scene_noise = SceneNoise(recipe.noise, seed, scene_id, benchmark.rollouts)
            for line in missing:
                recipe.make(line, picture, scene_noise)
                made += 1
                on_video()
    return made


def missing_lines(output: Path, plan: Sequence[PlanLine]) -> list[PlanLine]:
    done = {scene_id: videos_in(output / scene_id) for scene_id in {line.scene_id for line in plan}}
    return [line for line in plan if line.repeat_index not in done[line.scene_id]]


def videos_in(folder: Path) -> set[int]:
    videos = (path for path in folder.glob("*") if path.suffix.lower() in VIDEO_SUFFIXES)
    return {int(match[1]) for path in videos if (match := STEM.fullmatch(path.stem))}


@dataclass(frozen=True)
class Recipe:
    generator: Generator
    arguments: list[str]
    output: Path
    noise: Noise
    seed: int
    fps: float
    name: str

    def record(self, scene_id: str, lines: Sequence[PlanLine]) -> dict[str, Any]:
        settings = {"generator": self.name, "noise": self.noise, "seed": self.seed, "fps": self.fps}
        return checked_record(self.output / scene_id, settings, lines, videos_in(self.output / scene_id))

    def make(self, line: PlanLine, picture: Image.Image, scene_noise: SceneNoise) -> None:
        offered = {
            # A copy, as a generator may resize its picture in place.
            "image": picture.copy(),
            "prompt": line.prompt,
            "seed": scene_noise.rollout_seed(line.repeat_index),
            "noise": RolloutNoise(scene_noise, line.repeat_index),
            "scene_id": line.scene_id,
        }
        path = rollout_path(self.output, line.scene_id, line.repeat_index)
        rollout = f"{line.scene_id}/{path.stem}"
        headline = (
            f"The generator failed on {rollout}. Finished videos are kept: run the command again to resume."
        )
        with users_code(headline):
            result = self.generator(**{name: offered[name] for name in self.arguments})
        try:
            save_video(result, path, self.fps, headline)
        except NotAVideo as error:
            raise Refusal(
                f"For {rollout} the generator returned {error}. "
                "It must return one video: its frames, the path of its file, or the bytes of an MP4."
            ) from None
