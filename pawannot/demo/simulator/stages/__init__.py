"""Each scene's picture and physics."""

from collections.abc import Callable
from functools import cache, partial

from pawannot.demo.simulator.stage import Stage
from pawannot.demo.simulator.stages.cup import cup
from pawannot.demo.simulator.stages.galton import galton
from pawannot.demo.simulator.stages.pencil import pencil
from pawannot.demo.simulator.stages.spinner import spinner
from pawannot.demo.simulator.stages.stairs import stairs

STAGES: dict[str, Callable[[], Stage]] = {
    "galton": galton,
    "spinner": partial(spinner, prize=False),
    "spinner-prize": partial(spinner, prize=True),
    "pencil-upright": partial(pencil, lean=0.0),
    "pencil-leaning": partial(pencil, lean=0.2),
    "cup": cup,
    "stairs": stairs,
}


@cache
def stage_of(scene_id: str) -> Stage:
    return STAGES[scene_id]()
