"""Smooth shapes. Points are complex numbers, x + yj, in pixels, with y downward."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from PIL import Image, ImageDraw, ImageFilter, ImageFont

WIDTH, HEIGHT = 768, 432
# Pillow draws hard edges, so everything is drawn this many times too large and then reduced.
FINE = 3

# Only the moving object wears this colour. The judge finds it by that.
RED = "#e5472d"
INK = "#2b3a46"
PAPER = "#fbf7ee"
GREEN = "#3f9e86"
YELLOW = "#f2c14e"
BLUE = "#4f7fc4"
WOOD = "#d9b88c"
DARK_WOOD = "#b8946a"


def corners(*points: complex) -> list[float]:
    return [FINE * part for point in points for part in (point.real, point.imag)]


class Drawing:
    def __init__(self, image: Image.Image) -> None:
        self.image = image
        # On an opaque image, this blends translucent colours.
        self.pen = ImageDraw.Draw(image, "RGBA")

    @classmethod
    def wall(cls, top: str, bottom: str) -> "Drawing":
        fade = Image.linear_gradient("L").resize((1, HEIGHT))
        column = Image.composite(Image.new("RGB", fade.size, bottom), Image.new("RGB", fade.size, top), fade)
        return cls(column.resize((WIDTH * FINE, HEIGHT * FINE), Image.Resampling.NEAREST))

    @classmethod
    def clear(cls, width: int, height: int) -> "Drawing":
        return cls(Image.new("RGBA", (width * FINE, height * FINE)))

    def disc(self, centre: complex, radius: float, colour: str) -> None:
        self.sector(centre, radius, 0, 360, colour)

    def sector(self, centre: complex, radius: float, start: float, end: float, colour: str) -> None:
        reach = radius * (1 + 1j)
        self.pen.pieslice(corners(centre - reach, centre + reach), start, end, colour)

    def box(self, top_left: complex, bottom_right: complex, colour: str, rounding: float = 0) -> None:
        self.pen.rounded_rectangle(corners(top_left, bottom_right), rounding * FINE, colour)

    def polygon(self, points: Iterable[complex], colour: str) -> None:
        self.pen.polygon(corners(*points), colour)

    def rod(self, start: complex, end: complex, radius: float, colour: str) -> None:
        self.pen.line(corners(start, end), colour, round(2 * radius * FINE))
        self.disc(start, radius, colour)
        self.disc(end, radius, colour)

    def text(self, centre: complex, text: str, size: int, colour: str) -> None:
        x, y = corners(centre)
        self.pen.text((x, y), text, colour, ImageFont.load_default(size * FINE), "mm")

    @contextmanager
    def casting_shadow(self, offset: complex = 3 + 6j, blur: float = 7) -> Iterator["Drawing"]:
        """A layer to draw on, which is then laid over this drawing with a soft shadow under it."""
        layer = Image.new("RGBA", self.image.size)
        yield Drawing(layer)
        outline = layer.getchannel("A").reduce(2 * FINE).filter(ImageFilter.GaussianBlur(blur / 2))
        shade = outline.point(lambda alpha: alpha // 4).resize(layer.size, Image.Resampling.BILINEAR)
        x, y = corners(offset)
        self.image.paste("#1d2630", (round(x), round(y)), shade)
        if self.image.mode == "RGBA":
            self.image.alpha_composite(layer)
        else:
            self.image.paste(layer, mask=layer)

    def backdrop(self) -> Image.Image:
        return self.image.reduce(FINE)
