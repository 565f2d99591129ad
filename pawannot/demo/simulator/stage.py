"""What the simulator needs to know of a scene."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image

FPS = 24
FRAMES = 72
# Every object has come to rest by this time, in seconds, which leaves a moment to read the outcome.
SETTLED = 2.3

Times = NDArray[np.float64]


@dataclass(frozen=True)
class Motion:
    """Where the object's pivot is at each of some times, and how far it has turned clockwise, in radians."""

    places: NDArray[np.complex128]
    turns: NDArray[np.float64]


@dataclass(frozen=True)
class Stage:
    backdrop: Image.Image
    # The moving object, drawn `FINE` times too large, and the point of it that it turns about.
    sprite: Image.Image
    pivot: complex
    # A random motion that ends in the outcome of this index. All of them start alike.
    move: Callable[[int, Times, np.random.Generator], Motion]
    # The index of the outcome, from where the middle of the object's red is seen.
    read: Callable[[complex], int]
