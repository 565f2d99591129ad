"""Small charts as inline SVG, styled by report.css. They follow the page's theme, and cost no Matplotlib."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from django.utils.safestring import SafeString

from evaluation.exhibits.figure import PALETTE, shortened
from evaluation.exhibits.labels import spread_apart
from evaluation.intervals import Interval


def scale_for(values: Iterable[object]) -> float:
    """The next multiple of ten that holds every percentage, and both ends of every interval."""
    ends = (value.high if isinstance(value, Interval) else value for value in values)
    return 10 * math.ceil(max([10, *(end for end in ends if isinstance(end, int | float))]) / 10)


def gauge(
    value: object, scale: float = 100, interval: object = None, mark: object = None, kind: str = ""
) -> str:
    """A bar with an optional whisker and mark. Screen readers skip it: its numbers stand beside it."""

    def at(number: float) -> str:
        return f"{100 * max(number, 0) / (scale or 1):.1f}%"

    shapes = []
    if isinstance(value, int | float):
        shapes.append(
            f'<rect class="bar{" second" * (kind == "second")}" y="2" height="12" width="{at(value)}"/>'
        )
    if isinstance(interval, Interval):
        shapes.append(
            f'<line class="whisker" y1="8" y2="8" x1="{at(interval.low)}" x2="{at(interval.high)}"/>'
        )
    if isinstance(mark, int | float):
        shapes.append(f'<line class="mark" y2="16" x1="{at(mark)}" x2="{at(mark)}"/>')
    return SafeString(f'<svg class="gauge" aria-hidden="true">{"".join(shapes)}</svg>')


@dataclass(frozen=True)
class Line:
    name: str
    label: str
    classes: str
    points: str
    leader: str
    label_y: str


@dataclass(frozen=True)
class LineChart:
    """Percentages against k, each line named at its end. Places are in the units of the viewBox."""

    title: str
    width: int
    height: int
    right: int
    bottom: int
    lines: list[Line]
    x_ticks: list[tuple[str, int]]
    y_ticks: list[tuple[str, int]]
    left: int = 30


def line_chart(title: str, curves: Mapping[str, Sequence[float]], order: Sequence[str]) -> LineChart | None:
    """`order` lists every name that any chart shows, so that a line keeps its colour from chart to chart."""
    if not (longest := max(map(len, curves.values()), default=0)):
        return None
    labels = {name: shortened(name, 24) for name in curves}
    width, top, bottom = 520, 10, max(250, 10 + 13 * len(curves))
    left, right = LineChart.left, width - 24 - math.ceil(6.6 * max(map(len, labels.values())))

    def x(k: float) -> str:
        return f"{left + (right - left) * k / longest:.1f}"

    def y(percent: float) -> float:
        return bottom - (bottom - top) * percent / 100

    places = spread_apart([y(curve[-1]) for curve in curves.values()], 13, top, bottom)
    lines = []
    for (name, curve), place in zip(curves.items(), places, strict=True):
        turn, colour = divmod(order.index(name), len(PALETTE))
        points = " ".join(f"{x(k)},{y(score):.1f}" for k, score in enumerate(curve, 1))
        leader = f"{x(len(curve))},{y(curve[-1]):.1f} {right + 15},{place:.1f}"
        lines.append(
            Line(name, labels[name], f"colour-{colour} dash-{turn % 3}", points, leader, f"{place:.1f}")
        )
    step = next(step for step in (1, 2, 5, 10, 20, 50, 100, 200, longest) if longest / step <= 6)
    x_ticks = [(x(k), k) for k in range(0, longest + 1, step)]
    y_ticks = [(f"{y(percent):.1f}", percent) for percent in range(0, 101, 25)]
    return LineChart(title, width, bottom + 40, right, bottom, lines, x_ticks, y_ticks)
