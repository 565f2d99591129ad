"""A study's videos that people have agreed on, for training sets."""

from collections.abc import Sequence

from evaluation.consensus import State
from evaluation.phrases import listed
from evaluation.planning.mixtures import Clip
from evaluation.problems import Refusal
from pawannot.annotation.models import Study
from pawannot.catalog.runs import chosen_scenes
from pawannot.reports.counted_votes import read_study


def decisive_clips(study: Study, outcome: str, scene_ids: Sequence[str] = ()) -> list[Clip]:
    """From the scenes named, or else from all that can end in `outcome`."""
    reading = read_study(study)
    benchmark = reading.panels.benchmark
    chosen = chosen_scenes(benchmark, scene_ids)
    scenes = [benchmark.scenes[scene_id] for scene_id in chosen or benchmark.scenes]
    # The scene's own prompt, never a plan's: a caption that named the outcome would undo the mixture.
    captions = {scene.scene_id: scene.prompt for scene in scenes if outcome in scene.labels}
    if lacking := [scene for scene in scenes if outcome not in scene.labels and (chosen or not captions)]:
        labels = dict.fromkeys(label for scene in lacking for label in scene.labels)
        where = listed(scene.scene_id for scene in lacking)
        raise Refusal(f"{outcome!r} is not an outcome of {where}. Known there: {listed(labels, most=30)}.")
    videos = dict(study.panels.exclude(rollout__video=None).values_list("id", "rollout__video__original"))
    table = reading.panels.table().assign(panel_id=reading.ids["id"])
    decisive = table[(table["state"] == State.DECISIVE) & table["scene_id"].isin(captions)]
    rows = decisive[["run", "scene_id", "repeat_index", "answer", "panel_id"]].itertuples(index=False)
    return [
        Clip(run, scene_id, index, label, captions[scene_id], videos[panel_id])
        for run, scene_id, index, label, panel_id in rows
        if panel_id in videos
    ]
