"""Scenes of a bouncing ball: many throws are simulated at once, and a rollout takes one that suits it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from pawannot.demo.simulator.drawing import RED, Drawing
from pawannot.demo.simulator.stage import SETTLED, Motion, Stage, Times

RADIUS = 13
BALL_PIVOT = 20 + 20j
GRAVITY = 1700j
STEP = 1 / 200
THROWS = 800


@dataclass(frozen=True)
class Rod:
    """An obstacle with round ends."""

    start: complex
    end: complex
    radius: float
    # The share of its speed into the rod that the ball leaves with, and the friction between the two.
    bounce: float = 0.5
    grip: float = 0.1

    @property
    def is_level(self) -> bool:
        return self.start.imag == self.end.imag


def throw(start: complex, velocities: NDArray[np.complex128], rods: Sequence[Rod]) -> NDArray[np.complex128]:
    """The paths of the throws that come to rest in time: a row a throw, a column a step."""
    place = np.full(len(velocities), start)
    velocity = velocities.copy()
    path = [place.copy()]
    for _ in range(round(SETTLED / STEP)):
        velocity += GRAVITY * STEP
        place += velocity * STEP
        for rod in rods:
            collide(place, velocity, rod)
        path.append(place.copy())
    paths = np.array(path).T
    # Still, and on something level: friction can also leave a ball perched on a rim.
    levels = [rod.start.imag - rod.radius - RADIUS for rod in rods if rod.is_level]
    on_a_level = (abs(paths[:, -1:].imag - levels) < 0.3).any(axis=1)
    at_rest: NDArray[np.complex128] = paths[on_a_level & (abs(paths[:, -1] - paths[:, -12]) < 0.5)]
    return at_rest


def collide(place: NDArray[np.complex128], velocity: NDArray[np.complex128], rod: Rod) -> None:
    away = place - rod.start
    length = rod.end - rod.start
    away -= length * (away / length).real.clip(0, 1)
    distance = abs(away)
    touching = np.flatnonzero(distance < RADIUS + rod.radius)
    if not touching.size:
        return
    normal = away[touching] / distance[touching]
    place[touching] += normal * (RADIUS + rod.radius - distance[touching])
    # Divided by the normal, the real part leads away from the rod and the imaginary part along it.
    local = velocity[touching] / normal
    impact = np.maximum(-local.real, 0)
    bounces = impact > 40
    push = impact * (1 + rod.bounce * bounces)
    # A ball that merely leans on a slope rolls off it.
    hold = rod.grip * push * (bounces | rod.is_level)
    friction = local.imag.clip(-hold, hold)
    velocity[touching] += normal * (push - 1j * friction)


def ball() -> Drawing:
    drawing = Drawing.clear(40, 40)
    with drawing.casting_shadow(1 + 1j, blur=3) as layer:
        layer.disc(BALL_PIVOT, RADIUS, "#c5341f")
        layer.disc(BALL_PIVOT - 0.8 - 1j, RADIUS - 1.6, RED)
        layer.disc(BALL_PIVOT - 4.5 - 5j, 3.4, "#f59a83")
    return drawing


def ball_stage(
    backdrop: Image.Image,
    rods: Sequence[Rod],
    start: complex,
    velocities: tuple[complex, complex],
    read: Callable[[complex], int],
) -> Stage:
    """A ball that leaves `start` with a velocity from the rectangle between the two given."""

    @cache
    def throws() -> tuple[NDArray[np.complex128], NDArray[np.int_]]:
        low, high = velocities
        uniform = np.random.default_rng(0).uniform
        launches = uniform(low.real, high.real, THROWS) + 1j * uniform(low.imag, high.imag, THROWS)
        paths = throw(start, launches, rods)
        return paths, np.array([read(end) for end in paths[:, -1]])

    def move(outcome: int, times: Times, random: np.random.Generator) -> Motion:
        paths, outcomes = throws()
        path = paths[random.choice(np.flatnonzero(outcomes == outcome))]
        return Motion(np.interp(times, np.arange(len(path)) * STEP, path), np.zeros(len(times)))

    return Stage(backdrop, ball().image, BALL_PIVOT, move, read)
