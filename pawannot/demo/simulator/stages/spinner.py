"""An arrow spins over a dial that is half green, a quarter yellow and a quarter blue."""

import cmath
import math

import numpy as np

from pawannot.demo.simulator.drawing import BLUE, GREEN, INK, PAPER, RED, WIDTH, WOOD, YELLOW, Drawing
from pawannot.demo.simulator.stage import SETTLED, Motion, Stage, Times
from pawannot.demo.simulator.stages.furniture import books, desk, plant

HUB = WIDTH / 2 + 200j
# Each outcome's degrees, clockwise from three o'clock.
SECTORS = [(90, 270, GREEN), (270, 360, YELLOW), (0, 90, BLUE)]
START = math.radians(270)


def spinner(prize: bool) -> Stage:
    drawing = Drawing.wall("#ece6f1", "#dbd3e6")
    with drawing.casting_shadow() as layer:
        layer.polygon([HUB - 22, HUB + 22, HUB + 44 + 202j, HUB - 44 + 202j], WOOD)
        layer.disc(HUB, 172, INK)
        books(layer, 50 + 402j)
        plant(layer, 672 + 402j)
    desk(drawing, 402)
    drawing.disc(HUB, 166, PAPER)
    for start, end, colour in SECTORS:
        drawing.sector(HUB, 150, start, end, colour)
    for start, _, _ in SECTORS:
        drawing.rod(HUB, HUB + cmath.rect(150, math.radians(start)), 1.5, PAPER)
    for tick in range(24):
        drawing.disc(HUB + cmath.rect(158, tick * math.tau / 24), 2, INK)
    if prize:
        rosette(drawing, HUB + cmath.rect(190, -0.72))
    return Stage(drawing.backdrop(), arrow().image, 46 + 24j, move, read)


def rosette(drawing: Drawing, centre: complex) -> None:
    """It makes yellow look like the place to stop, and changes nothing about where the arrow does."""
    with drawing.casting_shadow(2 + 3j, blur=4) as layer:
        layer.polygon([centre + cmath.rect(52 - n % 2 * 8, n * math.tau / 32) for n in range(32)], YELLOW)
        layer.disc(centre, 36, PAPER)
        layer.text(centre, "WIN!", 24, INK)


def arrow() -> Drawing:
    drawing = Drawing.clear(192, 48)
    with drawing.casting_shadow(0j, blur=4) as layer:
        layer.polygon([6 + 13j, 46 + 19j, 142 + 21j, 142 + 27j, 46 + 29j, 6 + 35j, 14 + 24j], INK)
        layer.polygon([186 + 24j, 134 + 5j, 141 + 24j, 134 + 43j], PAPER)
        layer.polygon([178 + 24j, 138.5 + 9.5j, 144 + 24j, 138.5 + 38.5j], RED)
        layer.disc(46 + 24j, 15, INK)
        layer.disc(46 + 24j, 6, PAPER)
    return drawing


def move(outcome: int, times: Times, random: np.random.Generator) -> Motion:
    start, end, _ = SECTORS[outcome]
    stop = math.radians(random.uniform(start + 2, end - 2))
    sweep = (stop - START) % math.tau + math.tau * random.integers(1, 3)
    done = np.minimum(times / (SETTLED * random.uniform(0.85, 1)), 1)
    # Friction takes the speed off evenly, and the air a little more while it is fast.
    return Motion(np.full(len(times), HUB), START + sweep * (1 - (1 - done) ** 2.2))


def read(place: complex) -> int:
    degrees = math.degrees(cmath.phase(place - HUB)) % 360
    return next(outcome for outcome, (start, end, _) in enumerate(SECTORS) if start <= degrees <= end)
