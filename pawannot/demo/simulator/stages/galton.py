"""A ball drops through four rows of pegs into one of five bins."""

import cmath

import numpy as np

from pawannot.demo.simulator.bouncing import BALL_PIVOT, GRAVITY, RADIUS, ball
from pawannot.demo.simulator.drawing import INK, PAPER, WIDTH, WOOD, Drawing
from pawannot.demo.simulator.stage import Motion, Stage, Times
from pawannot.demo.simulator.stages.furniture import books, desk, plant

MIDDLE = WIDTH / 2
PITCH = 62
LEFT, RIGHT = MIDDLE - 2.5 * PITCH, MIDDLE + 2.5 * PITCH
FLOOR = 366
PEG = 8


def peg(row: int, column: int) -> complex:
    return complex(MIDDLE + (column - row / 2) * PITCH, 104 + 50 * row)


def galton() -> Stage:
    drawing = Drawing.wall("#dfeae6", "#c9dcd7")
    with drawing.casting_shadow() as layer:
        layer.box(LEFT - 14 + 14j, RIGHT + 14 + 410j, WOOD, 18)
        plant(layer, 104 + 402j)
        books(layer, 610 + 402j)
    desk(drawing, 402)
    drawing.box(LEFT + 28j, RIGHT + FLOOR * 1j, PAPER, 8)
    for number in range(5):
        left = LEFT + number * PITCH
        drawing.box(left + 318j, left + PITCH + FLOOR * 1j, ("#dcebe4", "#e9f1e9")[number % 2])
        drawing.text(left + PITCH / 2 + 384j, str(number + 1), 22, INK)
    with drawing.casting_shadow(2 + 3j, blur=3) as layer:
        for divider in (LEFT + number * PITCH for number in range(1, 5)):
            layer.rod(divider + 304j, divider + (FLOOR - 3) * 1j, 3, INK)
        for centre in (peg(row, column) for row in range(4) for column in range(row + 1)):
            layer.disc(centre, PEG, INK)
            layer.disc(centre - 2 - 2j, 2.2, "#8496a3")
    return Stage(drawing.backdrop(), ball().image, BALL_PIVOT, move, read)


def move(outcome: int, times: Times, random: np.random.Generator) -> Motion:
    """A free fall from each contact to the next. The bin says how many bounces go right, chance which."""
    rights = random.permutation(4) < outcome
    contacts = [MIDDLE + 48j]
    for row, right in enumerate(rights):
        off_top = random.uniform(0.2, 0.4) * (1 if right else -1) * (1 if row else 0.3)
        contacts.append(peg(row, rights[:row].sum()) - 1j * cmath.rect(PEG + RADIUS, off_top))
    landing = complex(LEFT + (outcome + 0.5) * PITCH, FLOOR - RADIUS)
    roll = random.uniform(3, 12) * (1 if rights[-1] else -1)
    contacts += [landing + share * roll for share in (0, 0.6, 0.9, 1)]
    flights = [0.2, *random.uniform(0.31, 0.36, 3), 0.45, 0.26, 0.12, 0.05]

    moments = np.cumsum([0, *flights])
    now = times.clip(0, moments[-1])
    flight = np.searchsorted(moments, now).clip(1)
    arc = GRAVITY / 2 * (now - moments[flight - 1]) * (now - moments[flight])
    return Motion(np.interp(now, moments, contacts) + arc, np.zeros(len(times)))


def read(place: complex) -> int:
    return min(max(int((place.real - LEFT) // PITCH), 0), 4)
