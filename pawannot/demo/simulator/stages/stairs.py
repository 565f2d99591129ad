"""A ball bounces down five steps, and stops on one of them."""

from pawannot.demo.simulator.bouncing import Rod, ball_stage
from pawannot.demo.simulator.drawing import HEIGHT, INK, PAPER, WIDTH, WOOD, YELLOW, Drawing
from pawannot.demo.simulator.stage import Stage
from pawannot.demo.simulator.stages.furniture import plant

TREAD = WIDTH / 5
SHADES = ["#4f8f8b", "#65a09a", "#7db1a9", "#96c2b9", "#b0d2c9"]


def stairs() -> Stage:
    corners = [complex(step * TREAD, 196 + step * 46) for step in range(5)]
    rods = [
        *(Rod(corner - 20 + 8j, corner + TREAD - 2 + 8j, 8, bounce=0.52, grip=0.2) for corner in corners),
        Rod(WIDTH + 20 - 400j, WIDTH + 20 + HEIGHT * 1j, 20, bounce=0.15),
    ]

    drawing = Drawing.wall("#f7efe2", "#efe1cc")
    with drawing.casting_shadow() as layer:
        layer.box(470 + 50j, 620 + 160j, INK, 4)
        layer.box(475 + 55j, 615 + 155j, PAPER)
        layer.disc(580 + 88j, 13, YELLOW)
        layer.polygon([485 + 145j, 528 + 84j, 571 + 145j], SHADES[0])
        layer.polygon([540 + 145j, 572 + 108j, 605 + 145j], SHADES[3])
        layer.rod(650 + 190j, 740 + 190j, 4, WOOD)
        layer.rod(-10 + 87j, 42 + 87j, 4, WOOD)
        plant(layer, 695 + 186j)
        for step, corner in enumerate(corners):
            layer.box(corner, corner.real + TREAD + HEIGHT * 1j, SHADES[step])
        for step, corner in enumerate(corners):
            layer.box(corner - 8 * (step == 0), corner + TREAD + 6 + 14j, WOOD, 5)
            layer.disc(corner + TREAD / 2 + 33j, 14, PAPER)
            layer.text(corner + TREAD / 2 + 33j, str(step + 1), 19, INK)

    def read(place: complex) -> int:
        return min(int(place.real // TREAD), 4)

    return ball_stage(drawing.backdrop(), rods, 36 + 70j, (70 - 350j, 600 - 150j), read)
