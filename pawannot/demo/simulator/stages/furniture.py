"""What several scenes have in the room."""

import cmath

from pawannot.demo.simulator.drawing import DARK_WOOD, GREEN, HEIGHT, PAPER, WIDTH, WOOD, Drawing


def desk(drawing: Drawing, top: float) -> None:
    drawing.box(top * 1j, WIDTH + HEIGHT * 1j, DARK_WOOD)
    drawing.box(top * 1j, WIDTH + (top + 14) * 1j, WOOD)


def plant(drawing: Drawing, foot: complex) -> None:
    soil = foot - 40j
    for bearing, length, colour in [
        (-0.75, 62, "#7dbb9c"),
        (0.7, 68, "#7dbb9c"),
        (-0.36, 92, GREEN),
        (0.34, 84, GREEN),
        (0.0, 110, "#2f8570"),
    ]:
        edge = [complex(step / 20, 0.4 * step / 20 * (1 - step / 20)) for step in range(21)]
        leaf = edge + [point.conjugate() for point in reversed(edge)]
        drawing.polygon([soil + point * -1j * cmath.rect(length, bearing) for point in leaf], colour)
    drawing.polygon([soil - 24, soil + 24, foot + 17, foot - 17], PAPER)
    drawing.box(soil - 27 - 5j, soil + 27 + 6j, "#ffffff", 3)


def books(drawing: Drawing, foot: complex) -> None:
    for level, (shift, colour) in enumerate([(0, "#5d7f9e"), (9, "#e3c06a"), (3, "#7fae9f")]):
        corner = foot + shift - 17j * (level + 1)
        drawing.box(corner, corner + 92 + 17j, colour, 3)
        drawing.box(corner + 8 + 4j, corner + 92 + 13j, PAPER)
