"""A figure, in the house style and stamped with what made it, as SVG or PDF."""

import io
import math
import textwrap
import threading
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from evaluation.exhibits.origin import Origin
from evaluation.undefined import Number, Undefined

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# Okabe and Ito's colours, which stay apart under every common kind of colour blindness.
PALETTE = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
BLUE, VERMILION = PALETTE[:2]
PALE_BLUE, GREY, INK = "#b5d5e8", "#9aa19e", "#1c2422"
# Inches across both columns of a paper.
PAGE_WIDTH = 7.0
FORMATS = ("svg", "pdf")

STYLE: dict[Any, Any] = {
    "font.size": 8,
    "axes.titlesize": 8.5,
    "axes.titlelocation": "left",
    # A fixed place saves measuring every tick label again.
    "axes.titley": 1.0,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.linewidth": 0.6,
    "axes.axisbelow": True,
    "axes.edgecolor": "#59635f",
    "xtick.major.width": 0.6,
    "ytick.major.width": 0.6,
    "grid.color": "#e6e6e1",
    "grid.linewidth": 0.6,
    "legend.frameon": False,
    "legend.fontsize": 7.5,
    "lines.linewidth": 1.2,
    "lines.markersize": 4,
    # Users' names are text, even with dollar signs in them.
    "text.parse_math": False,
    # Text stays text that can be searched and edited, in the kind of font that publishers ask for.
    "svg.fonttype": "none",
    "pdf.fonttype": 42,
    "svg.hashsalt": "pawannot",
}
STAMP_POINTS = 5.5

# Matplotlib's style is one global, and a server draws on many threads.
_style_lock = threading.Lock()


@dataclass(frozen=True)
class Drawing:
    name: str
    title: str
    # Inches, without the stamp.
    size: tuple[float, float]
    draw: Callable[["Figure"], object]


def shortened(name: str, most: int = 28) -> str:
    """A user's name on one line, cut in the middle, so that it cannot squeeze the axes away."""
    name = "".join(character if character.isprintable() else " " for character in name)
    return name if len(name) <= most else f"{name[: most // 2]}…{name[-(most // 2 - 1) :]}"


def plotted(value: Number) -> float:
    """Matplotlib leaves NaN undrawn."""
    return math.nan if isinstance(value, Undefined) else value


def name_rows(axes: "Axes", names: Sequence[str], size: float = 8) -> None:
    """One named row for each whole y, the first at the top."""
    axes.set_yticks(range(len(names)), map(shortened, names), size=size)
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)


def render_drawing(drawing: Drawing, origin: Origin, formats: Sequence[str] = FORMATS) -> dict[str, bytes]:
    """The same data gives the same bytes: the files carry no date."""
    import matplotlib
    from matplotlib.figure import Figure
    from matplotlib.layout_engine import ConstrainedLayoutEngine

    width, height = drawing.size
    stamp = textwrap.wrap(shortened(str(origin), 2000), int(width * 72 / (STAMP_POINTS * 0.56)))
    margin = (len(stamp) * 1.25 * STAMP_POINTS + 6) / 72
    height += margin
    files = {}
    with _style_lock, matplotlib.rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        layout = ConstrainedLayoutEngine(rect=(0, margin / height, 1, 1 - margin / height), wspace=0.04)
        figure = Figure((width, height), layout=layout)
        drawing.draw(figure)
        figure.text(
            0.05 / width, 0.04 / height, "\n".join(stamp), size=STAMP_POINTS, color="#59635f", va="bottom"
        )
        # Laid out once, where saving would do it again for each format.
        layout.execute(figure)
        figure.set_layout_engine(None)
        for form in formats:
            dated = {"Date": None} if form == "svg" else {"CreationDate": None, "Subject": str(origin)}
            buffer = io.BytesIO()
            figure.savefig(buffer, format=form, metadata={"Title": drawing.title, **dated})
            files[form] = buffer.getvalue()
    return files
