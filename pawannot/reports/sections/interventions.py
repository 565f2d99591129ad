"""The interventions' charts. Places are percentages of the chart, so text keeps its size at any width."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Any

from evaluation.benchmark import Track
from evaluation.intervals import Interval
from evaluation.interventions import tables
from evaluation.interventions.comparison import Comparison
from evaluation.interventions.controls import Control, ControlResult, Reading
from evaluation.interventions.figures import label_shades
from evaluation.interventions.results import Interventions
from evaluation.interventions.training import TrainingCurve
from evaluation.metrics import METRIC_NAMES
from evaluation.undefined import Number, Undefined
from pawannot.reports.charts import scale_for

# The class of each reading's badge.
TONES = {
    Reading.FOLLOWS: "success",
    Reading.NOT_SWAYED: "success",
    Reading.INCOMPLETE: "warning",
    Reading.OVERSHOOTS: "warning",
    Reading.WRONG_WAY: "error",
    Reading.SWAYED: "error",
    Reading.TOO_FEW: "",
}


def interventions_section(results: Interventions) -> dict[str, Any]:
    compared = {
        track: [each for each in results.comparisons if each.condition.track == track] for track in Track
    }
    return {
        "tracks": [track_card(track, own) for track, own in compared.items() if own],
        "controls": [control_card(control, own) for control, own in results.controls.items()],
        "curves": [curve_charts(curve) for curve in results.curves],
        "training_table": tables.training(results.curves),
        "comparison_note": tables.COMPARISON_NOTE,
        "following_note": tables.FOLLOWING_NOTE,
        "controls_note": tables.CONTROLS_NOTE,
    }


def track_card(track: Track, compared: Sequence[Comparison]) -> dict[str, Any]:
    sides = (side for each in compared for side in (each.before, each.after))
    scale = scale_for(value for side in sides for value in (side.average, side.interval))
    return {"track": track.value, "metric": METRIC_NAMES[track], "rows": compared, "scale": scale}


@dataclass(frozen=True)
class Segment:
    label: str
    shade: str
    on_dark: bool
    start: float
    percent: float


def control_card(control: Control, results: Sequence[ControlResult]) -> dict[str, Any]:
    def bars(pair: Sequence[Sequence[float]]) -> list[list[Segment]]:
        return [
            [
                Segment(labels[n], shades[n], n <= 0.2 * (len(labels) - 1), 100 * (end - share), 100 * share)
                for n, (share, end) in enumerate(zip(shares, accumulate(shares), strict=True))
                if share
            ]
            for shares in pair
        ]

    labels = control.base.labels
    shades = label_shades(len(labels))
    return {
        "control": control,
        "legend": list(zip(labels, shades, strict=True)),
        "reference": bars(control.references or []),
        "rows": [(result, bars(result.shares), TONES[result.reading]) for result in results],
    }


def curve_charts(curve: TrainingCurve) -> dict[str, Any]:
    base = curve.base
    shares = [(p.cell.run, p.training_share, p.generated_share, p.interval) for p in curve.points]
    charts = [
        chart("Generated share (%)", shares, base.generated_share if base else None, curve.reference_share)
    ]
    if curve.scene.reference:
        tvds = [(p.cell.run, p.training_share, p.tvd, None) for p in curve.points]
        charts.append(chart("TVD (%)", tvds, base.tvd if base else None, None))
    unscored = [point.cell.run for point in curve.points if not point.cell.passes]
    return {"curve": curve, "charts": charts, "unscored": unscored}


def chart(
    title: str,
    points: Sequence[tuple[str, Any, Number, object]],
    base: Number | None,
    reference: float | None,
) -> dict[str, Any]:
    def level(percent: object) -> str:
        return f"{100 - percent:.1f}%" if isinstance(percent, int | float) else ""

    dots = [
        {
            "run": run,
            "value": value,
            "x": f"{share:.1f}%",
            "y": level(value),
            "ends": list(map(level, interval)) if isinstance(interval, Interval) else [],
        }
        for run, share, value, interval in points
        if not isinstance(value, Undefined)
    ]
    return {
        "title": title,
        "dots": dots,
        "links": list(pairwise(dots)),
        "base": level(base),
        "reference": level(reference),
        "ticks": [(percent, f"{percent}%", level(percent)) for percent in range(0, 101, 25)],
    }
