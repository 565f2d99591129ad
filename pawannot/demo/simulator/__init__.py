"""A small simulated benchmark, and three generators of it for `pawannot generate`."""

from functools import partial

from pawannot.demo.simulator.camera import film
from pawannot.demo.simulator.package import write_package
from pawannot.demo.simulator.takes import Noise, imagine

__all__ = ["biased", "calibrated", "collapsed", "write_package"]


def simulate(generator: str, *, scene_id: str, prompt: str, seed: int, noise: Noise) -> bytes:
    return film(imagine(generator, scene_id=scene_id, prompt=prompt, seed=seed, noise=noise))


calibrated = partial(simulate, "calibrated")
biased = partial(simulate, "biased")
collapsed = partial(simulate, "collapsed")
