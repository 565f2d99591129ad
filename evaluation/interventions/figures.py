"""Figures of the interventions."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from evaluation.exhibits.figure import (
    BLUE,
    GREY,
    PAGE_WIDTH,
    VERMILION,
    Drawing,
    name_rows,
    plotted,
    shortened,
)
from evaluation.exhibits.score_figures import TITLES
from evaluation.intervals import Interval
from evaluation.interventions.comparison import Comparison
from evaluation.interventions.controls import Control, ControlResult
from evaluation.metrics import METRIC_NAMES
from evaluation.undefined import Undefined
from evaluation.wording import decimals

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# A figure for a paper has no room for more. The tables have them all.
MOST_PANELS = 12
MOST_LABELS_NAMED = 15
DARKEST, LIGHTEST = (0x1A, 0x68, 0x9C), (0xC4, 0xDE, 0xEF)


def label_shades(count: int) -> list[str]:
    """One hue from dark to light. Labels are often colours, and a green bar for `blue` would mislead."""
    return [f"#{bytes(shade).hex()}" for shade in np.linspace(DARKEST, LIGHTEST, count).astype(np.uint8)]


def conditions(compared: Sequence[Comparison]) -> Drawing | None:
    def draw(figure: "Figure") -> None:
        for axes, (track, own) in zip(
            figure.subplots(1, len(tracks), squeeze=False).flat, tracks.items(), strict=True
        ):
            rows = np.arange(len(own))
            intervals = [
                (n, *each.paired.interval)
                for n, each in enumerate(own)
                if isinstance(each.paired.interval, Interval)
            ]
            axes.axvline(0, color=GREY, lw=0.8)
            axes.hlines(*np.reshape(intervals, (-1, 3)).T, color=BLUE, lw=1.2)
            axes.plot(
                [plotted(each.paired.mean) for each in own],
                rows,
                "o",
                color=BLUE,
                label="Paired, with 95% interval",
            )
            axes.plot(
                [plotted(each.own_scenes) for each in own],
                rows + 0.26,
                "^",
                color=VERMILION,
                ms=3.5,
                label="Each over its own scenes",
            )
            name_rows(axes, [each.condition.run for each in own])
            axes.set(title=TITLES[track], xlabel=f"{METRIC_NAMES[track]}, minus the base run's")
            # An interval over two scenes can be wider than any difference can be.
            axes.set_xlim(*np.clip(axes.get_xlim(), -104, 104))
            axes.locator_params(axis="x", nbins=5)
            axes.grid(axis="x")
        figure.legend(*axes.get_legend_handles_labels(), loc="outside upper right", ncols=2)

    tracks = defaultdict(list)
    for each in compared:
        if not isinstance(each.paired.mean, Undefined):
            tracks[each.condition.track].append(each)
    height = 1.15 + 0.24 * max(map(len, tracks.values()), default=0)
    return (
        Drawing("conditions", "Conditions against their base runs", (PAGE_WIDTH, height), draw)
        if tracks
        else None
    )


def controls(results: Mapping[Control, Sequence[ControlResult]]) -> Drawing | None:
    def draw(figure: "Figure") -> None:
        grid = figure.subplots(len(shown), squeeze=False, sharex=True, height_ratios=sizes)
        for axes, (control, own) in zip(grid.flat, shown, strict=True):
            paired_bars(axes, control, own)
        axes.set_xlabel("Share of outcomes (%). Upper bar: the base scene. Lower bar: its variant")

    shown = list(results.items())[:MOST_PANELS]
    sizes = [len(own) + bool(control.references) for control, own in shown]
    height = 0.45 + sum(0.55 + 0.32 * size for size in sizes)
    return Drawing("controls", "Controls", (PAGE_WIDTH, height), draw) if shown else None


def paired_bars(axes: "Axes", control: Control, results: Sequence[ControlResult]) -> None:
    rows = [("Reference", control.references, "")] if control.references else []
    rows += [(each.base.run, each.shares, reading_of(each)) for each in results]
    labels = control.base.labels
    shares = 100 * np.array([bar or [0] * len(labels) for _, pair, _ in rows for bar in pair])
    places = (np.arange(len(rows))[:, None] + [-0.18, 0.18]).ravel()
    starts = shares.cumsum(axis=1) - shares
    for n, shade in enumerate(label_shades(len(labels))):
        axes.barh(places, shares[:, n], 0.34, starts[:, n], color=shade, ec="white", lw=0.5)
    for n, (_, _, reading) in enumerate(rows):
        axes.text(1.015, n, reading, transform=axes.get_yaxis_transform(), va="center")
    name_rows(axes, [name for name, _, _ in rows])
    axes.spines["left"].set_visible(False)
    axes.set_xlim(0, 100)
    key: dict[str, Any] = {
        "loc": "lower left",
        "bbox_to_anchor": (0, 1),
        "borderpad": 0,
        "handlelength": 0.8,
        "columnspacing": 1,
    }
    kind = "The physics changes" if control.causal else "Only a cue changes"
    title = f"{kind}: {shortened(control.base.scene_id)} to {shortened(control.variant.scene_id)}"
    names = [shortened(label, 16) for label in labels[:MOST_LABELS_NAMED]]
    axes.legend(axes.containers[: len(names)], names, ncols=5, title=title, alignment="left", **key)


def reading_of(result: ControlResult) -> str:
    if isinstance(result.p_value, Undefined):
        return result.reading.words
    evidence = f"response {decimals(result.response, 2)}" if result.control.causal else result.p_text
    return f"{result.reading.words} ({evidence})"
