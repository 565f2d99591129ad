"""The figure of generated share and TVD against training share."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

from evaluation.exhibits.figure import GREY, PAGE_WIDTH, PALETTE, Drawing, plotted, shortened
from evaluation.intervals import Interval
from evaluation.interventions.figures import MOST_PANELS
from evaluation.interventions.training import TrainingCurve

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# Where the base run stands, to the left of the training shares. Scenes are set a little apart there.
UNTUNED = -22
MARKERS = "os^Dv"


def training(curves: Sequence[TrainingCurve]) -> Drawing | None:
    def draw(figure: "Figure") -> None:
        for (shares, tvds), own in zip(figure.subplots(len(shown), 2, squeeze=False), shown, strict=True):
            shares.plot([0, 100], [0, 100], color=GREY, lw=0.6)
            for n, curve in enumerate(own):
                draw_curve(
                    shares,
                    tvds,
                    curve,
                    PALETTE[n % len(PALETTE)],
                    MARKERS[n % len(MARKERS)],
                    UNTUNED + 10 * ((n + 0.5) / len(own) - 0.5),
                )
            outcome, ticks = shortened(own[0].outcome), {share: str(share) for share in range(0, 101, 20)}
            if any(curve.base for curve in own):
                ticks = {UNTUNED: "Base", **ticks}
            for axes in (shares, tvds):
                axes.set_xticks(list(ticks), ticks.values())
                axes.set(
                    xlim=(min(ticks) - 6, 104), ylim=(-3, 103), xlabel=f"Training share of {outcome} (%)"
                )
                axes.grid(axis="y")
            model = f"{shortened(own[0].model, 20)}: dashed" if own[0].model else "Dashed"
            shares.set(title=f"{model} lines are the references", ylabel="Generated share (%)")
            tvds.set(title="Lower is better", ylabel="TVD (%)")
            names = [shortened(curve.scene.scene_id, 20) for curve in own]
            tvds.legend(tvds.lines[::2], names, loc="upper left", bbox_to_anchor=(1, 1))

    experiments = defaultdict(list)
    for curve in curves:
        experiments[curve.model, curve.outcome].append(curve)
    shown = [own[:MOST_PANELS] for own in experiments.values()][:MOST_PANELS]
    return Drawing("training", "Training mixtures", (PAGE_WIDTH, 2.4 * len(shown)), draw) if shown else None


def draw_curve(
    shares: "Axes", tvds: "Axes", curve: TrainingCurve, colour: str, marker: str, base_place: float
) -> None:
    """Two lines in each of the axes: the tuned runs, and the base run alone."""
    for points in (curve.points, [curve.base] if curve.base else []):
        places = [base_place if point.training_share is None else point.training_share for point in points]
        shares.plot(places, [plotted(point.generated_share) for point in points], color=colour, marker=marker)
        tvds.plot(places, [plotted(point.tvd) for point in points], color=colour, marker=marker)
        for place, point in zip(places, points, strict=True):
            if isinstance(point.interval, Interval):
                shares.plot([place, place], point.interval, color=colour, lw=0.7)
    if curve.reference_share is not None:
        shares.axhline(curve.reference_share, color=colour, ls="--", lw=0.7)
