"""Initial noise for a generator: independent, or coupled so that a scene's rollouts spread out (C2C)."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

Shape = int | Sequence[int]
Latent = NDArray[np.float32]


class NoiseSet:
    """`count` standard Gaussian arrays. Each is drawn again from its own seed when it is asked for.

    So a set holds one array, its mean, however large `count` is, and any member can be had in any order.
    """

    def __init__(self, shape: Shape, count: int, seed: int) -> None:
        if count < 1:
            raise ValueError(f"count must be at least 1, not {count}")
        self.shape, self.count, self.seed = shape, count, seed
        self._mean: NDArray[np.float64] | None = None

    def independent(self, index: int) -> Latent:
        stream = np.random.SeedSequence(self.seed, spawn_key=[index])
        return np.random.default_rng(stream).standard_normal(self.shape, dtype=np.float32)

    def coupled(self, index: int) -> Latent:
        """z_i = sqrt(K / (K - 1)) (u_i - mean u): still standard Gaussian, at correlation -1 / (K - 1)."""
        if self.count == 1:
            return self.independent(index)
        if self._mean is None:
            self._mean = np.zeros(self.shape)
            for member in range(self.count):
                self._mean += self.independent(member)
            self._mean /= self.count
        latent = self.independent(index)
        latent -= self._mean
        latent *= math.sqrt(self.count / (self.count - 1))
        return latent


def coupled_noise(shape: Shape, count: int, seed: int) -> Iterator[Latent]:
    """`count` standard Gaussian float32 arrays that sum to zero, one at a time.

    >>> first, second = coupled_noise((4, 8), count=2, seed=0)
    >>> bool(np.allclose(first, -second, atol=1e-6))
    True
    """
    return map(NoiseSet(shape, count, seed).coupled, range(count))
