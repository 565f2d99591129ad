"""A ball is tossed at a glass on a table."""

from pawannot.demo.simulator.bouncing import Rod, ball_stage
from pawannot.demo.simulator.drawing import DARK_WOOD, HEIGHT, WIDTH, WOOD, Drawing
from pawannot.demo.simulator.stage import Stage
from pawannot.demo.simulator.stages.furniture import plant

TABLE, FLOOR = 300, 408
TABLE_LEFT, TABLE_RIGHT = 130, 640
CUP = 400


def cup() -> Stage:
    sides = [Rod(CUP + side * 38 + 206j, CUP + side * 27 + 296j, 2.5, bounce=0.62) for side in (-1, 1)]
    rods = [
        *sides,
        Rod(CUP - 22 + 296j, CUP + 22 + 296j, 4, bounce=0.3, grip=0.3),
        Rod(TABLE_LEFT + (TABLE + 8) * 1j, TABLE_RIGHT + (TABLE + 8) * 1j, 8, bounce=0.5, grip=0.3),
        Rod((FLOOR + 20) * 1j, WIDTH + (FLOOR + 20) * 1j, 20, bounce=0.4, grip=0.3),
        *(Rod(x - 400j, x + HEIGHT * 1j, 20, bounce=0.4) for x in (-20, WIDTH + 20)),
    ]

    drawing = Drawing.wall("#e4e9f3", "#cfd9ea")
    drawing.box(500 + 40j, 690 + 190j, "#f6f8fb", 8)
    for pane in (508, 599):
        drawing.box(pane + 48j, pane + 83 + 182j, "#bcd8ee", 3)
    drawing.disc(648 + 84j, 18, "#fdf1c7")
    with drawing.casting_shadow() as layer:
        for leg in (TABLE_LEFT + 40, TABLE_RIGHT - 54):
            layer.box(leg + (TABLE + 8) * 1j, leg + 14 + FLOOR * 1j, DARK_WOOD)
        layer.rod(TABLE_LEFT + (TABLE + 8) * 1j, TABLE_RIGHT + (TABLE + 8) * 1j, 8, WOOD)
        plant(layer, 62 + FLOOR * 1j)
        layer.rod(-10 + 207j, 76 + 207j, 4, WOOD)
    drawing.box(FLOOR * 1j, WIDTH + HEIGHT * 1j, "#8394ab")
    left, right = sides
    drawing.polygon([left.start, right.start, right.end, left.end], "#ffffff90")
    drawing.polygon([CUP - 27 + 216j, CUP - 18 + 216j, CUP - 12 + 282j, CUP - 19 + 282j], "#ffffffc0")
    for side in sides:
        drawing.rod(side.start, side.end, side.radius, "#4d7f9c")
    drawing.rod(CUP - 25.5 + 296j, CUP + 25.5 + 296j, 4, "#4d7f9c")

    def read(place: complex) -> int:
        if place.imag > TABLE + 20:
            return 3
        return 1 if abs(place.real - CUP) < 30 else 0 if place.real < CUP else 2

    return ball_stage(drawing.backdrop(), rods, 60 + 190j, (360 - 700j, 520 - 560j), read)
