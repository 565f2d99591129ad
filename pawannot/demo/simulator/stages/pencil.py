"""A pencil stands on its point, upright or leaning to the right, and falls."""

import math

import numpy as np

from pawannot.demo.simulator.drawing import INK, PAPER, RED, WIDTH, YELLOW, Drawing
from pawannot.demo.simulator.stage import SETTLED, Motion, Stage, Times
from pawannot.demo.simulator.stages.furniture import books, desk, plant

DESK = 372
POINT = complex(WIDTH / 2, DESK)
HALF_WIDTH = 9
# 3g / 2L of a falling rod, slowed so that the eye can follow it.
TOPPLING = 15.0
STEP = 1 / 400


def pencil(lean: float) -> Stage:
    drawing = Drawing.wall("#e3edf2", "#cddde6")
    with drawing.casting_shadow() as layer:
        layer.rod(40 + 150j, 190 + 150j, 4, PAPER)
        books(layer, 62 + 146j)
        layer.rod(620 + 170j, 730 + 170j, 4, PAPER)
        plant(layer, 675 + 166j)
    # A plumb line, to see the lean against.
    for y in range(70, DESK - 10, 16):
        drawing.rod(POINT.real + y * 1j, POINT.real + (y + 6) * 1j, 0.8, "#a3b9c7")
    desk(drawing, DESK)

    def move(outcome: int, times: Times, random: np.random.Generator) -> Motion:
        side = (-1, 1)[outcome]
        # Against its lean, it needs the speed to get over the top, as no real pencil would have.
        climb = math.sqrt(2 * TOPPLING * (1 - math.cos(lean))) if side * lean < 0 else 0
        nudge = 0.02 * random.uniform(1, 12)
        tilts = np.array(fall(side * lean, climb + nudge, bounce=random.uniform(0.14, 0.3)))
        falling = (tilts - abs(lean)).clip(0)
        # The point skids the other way, and lifts as the pencil comes to lie on its side.
        skid = -side * random.uniform(10, 60) * (1 - np.exp(-np.cumsum(falling**4) * STEP * 3))
        lift = HALF_WIDTH * (falling / falling.max()) ** 12
        steps = np.arange(len(tilts)) * STEP
        return Motion(
            np.interp(times, steps, POINT + skid - 1j * lift), np.interp(times, steps, side * tilts)
        )

    return Stage(drawing.backdrop(), sprite().image, 16 + 276j, move, lambda at: int(at.real > POINT.real))


def fall(tilt: float, speed: float, bounce: float) -> list[float]:
    tilts = []
    for _ in range(round(SETTLED / STEP)):
        tilts.append(tilt)
        speed += TOPPLING * math.sin(tilt) * STEP
        tilt += speed * STEP
        if tilt > math.pi / 2:
            tilt, speed = math.pi / 2, -bounce * speed
    return tilts


def sprite() -> Drawing:
    drawing = Drawing.clear(32, 282)
    left, right = 16 - HALF_WIDTH, 16 + HALF_WIDTH
    with drawing.casting_shadow(0j, blur=3) as layer:
        layer.box(left + 6j, right + 44j, RED, 6)
        layer.polygon([left + 238j, right + 238j, 16 + 276j], "#f0dcbc")
        layer.polygon([13 + 263j, 19 + 263j, 16 + 276j], INK)
        for facet, colour in enumerate(["#f8d677", YELLOW, "#d9a636"]):
            layer.box(left + 6 * facet + 44j, left + 6 * facet + 6 + 241j, colour, 2.5)
        layer.box(left + 33j, right + 52j, "#aab6bd")
        for band in (38, 46):
            layer.box(left + band * 1j, right + (band + 1.2) * 1j, "#76858e")
    return drawing
