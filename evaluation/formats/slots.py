"""Finding what a line of a user's file refers to in a benchmark."""

from evaluation.benchmark import Benchmark, Scene
from evaluation.formats.values import BadValue, Spellings, parse_name
from evaluation.phrases import listed, shown


class Vocabularies:
    """A benchmark's scenes and their answers, by the names that files give them."""

    def __init__(self, benchmark: Benchmark) -> None:
        self.benchmark = benchmark
        self.scene_ids = Spellings(benchmark.scenes)
        self.answers = {
            scene_id: Spellings([*scene.answers, *scene.outcome_rubric.aliases])
            for scene_id, scene in benchmark.scenes.items()
        }

    def scene(self, value: object, what: str = "scene_id") -> Scene:
        scene_id = self.scene_ids.find(parse_name(value, what))
        if scene_id is None:
            raise BadValue(f"the benchmark {self.benchmark.name} has no scene {shown(value)}")
        return self.benchmark.scenes[scene_id]

    def answer(self, scene: Scene, value: object, what: str = "answer") -> str:
        """One of the scene's answers. The rubric's aliases are resolved."""
        answer = self.answers[scene.scene_id].find(parse_name(value, what))
        if answer is None:
            choices = listed(scene.answers, most=20)
            raise BadValue(f"{what} {shown(value)} is none of scene {scene.scene_id}'s: {choices}")
        return scene.outcome_rubric.aliases.get(answer, answer)


def slot_name(run: str, scene_id: str, repeat_index: int) -> str:
    """A rollout as the released files name it."""
    return f"{run}::{scene_id}::r{repeat_index:03d}"
