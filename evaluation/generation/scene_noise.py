"""The `seed` and `noise` that a generator is handed for each rollout of a scene."""

from enum import StrEnum

import numpy as np

from evaluation.noise import Latent, NoiseSet, Shape
from evaluation.seeds import derived_seed


class Noise(StrEnum):
    INDEPENDENT = "independent"
    C2C = "c2c"


class SceneNoise:
    """A rollout's draws depend on the seed, the scene and its index alone, so resuming changes none."""

    def __init__(self, kind: Noise, seed: int, scene_id: str, rollouts: int) -> None:
        self.kind, self.seed, self.scene_id, self.rollouts = kind, seed, scene_id, rollouts
        # Kept for the scene's other rollouts, so that each mean is summed once.
        self.sets: dict[tuple[int, ...], NoiseSet] = {}

    def rollout_seed(self, repeat_index: int) -> int:
        """Small enough for every library, and different for each of a scene's rollouts."""
        return (derived_seed(self.seed, "seed", self.scene_id) + repeat_index) % 2**31

    def draw(self, repeat_index: int, call: int, shape: Shape) -> Latent:
        # Rollouts from K up are coupled among themselves, K at a time.
        block, index = divmod(repeat_index, self.rollouts)
        key = (block, call, *np.atleast_1d(shape).tolist())
        if key not in self.sets:
            seed = derived_seed(self.seed, "noise", self.scene_id, block, call)
            self.sets[key] = NoiseSet(shape, self.rollouts, seed)
        noise = self.sets[key]
        return noise.coupled(index) if self.kind == Noise.C2C else noise.independent(index)


class RolloutNoise:
    """`noise(shape)`: each call is a fresh draw, coupled with the same call of the scene's other rollouts."""

    def __init__(self, scene: SceneNoise, repeat_index: int) -> None:
        self.scene, self.repeat_index = scene, repeat_index
        self.calls = 0

    def __call__(self, shape: Shape) -> Latent:
        self.calls += 1
        return self.scene.draw(self.repeat_index, self.calls, shape)
