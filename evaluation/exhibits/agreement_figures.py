"""Figures of the panels beside the judge."""

import textwrap
from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from evaluation.benchmark import Track
from evaluation.exhibits.agreement_tables import named_tiers
from evaluation.exhibits.figure import (
    BLUE,
    GREY,
    PAGE_WIDTH,
    PALE_BLUE,
    VERMILION,
    Drawing,
    name_rows,
    plotted,
)
from evaluation.intervals import Interval, Rate
from evaluation.metrics import METRIC_NAMES
from evaluation.phrases import counted
from evaluation.report import Report
from evaluation.wording import decimals

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def draw_rates(axes: "Axes", rates: Iterable[Rate]) -> None:
    rates = list(rates)
    drawn = [(row, *rate.interval) for row, rate in enumerate(rates) if isinstance(rate.interval, Interval)]
    axes.hlines(*np.reshape(drawn, (-1, 3)).T, color=BLUE, lw=1)
    axes.plot(
        [plotted(rate.percent) for rate in rates], range(len(rates)), "o", color=BLUE, ms=3.5, clip_on=False
    )
    axes.set(xlim=(0, 100), xlabel="Clear-outcome agreement (%), 95% interval")
    axes.grid(axis="x")


def add_caveat(figure: "Figure", caveat: str) -> None:
    figure.suptitle(textwrap.fill(caveat, 125), x=0.01, ha="left", size=7, color="#59635f")


def agreement(report: Report) -> Drawing | None:
    found = report.agreement
    if not found or not found.clear.videos:
        return None

    def draw(figure: "Figure") -> None:
        left, right = figure.subplots(1, 2)
        stages, tiers = found.funnel, named_tiers(found)
        colours = [PALE_BLUE] * (len(stages) - 2) + [BLUE] * 2
        bars = left.barh(range(len(stages)), [stage.videos for stage in stages], height=0.66, color=colours)
        left.bar_label(bars, [f"{stage.videos:,}" for stage in stages], padding=3)
        name_rows(left, [stage.name for stage in stages])
        left.set(title="Videos", xticks=[], xlim=(0, 1.2 * stages[0].videos))
        left.spines["bottom"].set_visible(False)
        draw_rates(right, tiers.values())
        name_rows(right, list(tiers))
        for row, rate in enumerate(tiers.values()):
            text = f"{decimals(rate.percent)}\n{rate.matches:,}/{rate.videos:,}"
            right.text(1.04, row, text, transform=right.get_yaxis_transform(), va="center", size=7)
        right.set_title(f"By the winner's votes, of {found.panels.rule.panel_size}")
        add_caveat(figure, found.caveat)

    return Drawing("agreement", "Clear-outcome agreement", (PAGE_WIDTH, 2.45), draw)


def scenes(report: Report) -> Drawing | None:
    found, alpha = report.agreement, report.alpha
    if not found or not alpha or np.isnan(plotted(alpha.within_scene)):
        return None

    def draw(figure: "Figure") -> None:
        left, *judged = figure.subplots(1, 2 if found.clear.videos else 1, squeeze=False)[0]
        values = [plotted(value) for value in alpha.by_scene.values()]
        left.plot(values, range(len(values)), "o", color=BLUE, ms=3.5, clip_on=False)
        name_rows(left, list(alpha.by_scene), size=6.5)
        left.set(xlim=(np.nanmin([0, *np.subtract(values, 0.05)]), 1), xlabel="Krippendorff's alpha")
        left.axvline(plotted(alpha.within_scene), color=VERMILION, ls="--", lw=0.9)
        left.set_title(f"Among annotators (dashed: overall, {decimals(alpha.within_scene, 3)})")
        left.grid(axis="x")
        for right in judged:
            add_caveat(figure, found.caveat)
            draw_rates(right, found.by_scene.values())
            right.axvline(plotted(found.clear.percent), color=VERMILION, ls="--", lw=0.9)
            right.set(ylim=left.get_ylim(), yticks=[])
            right.set_title(f"With the judge (dashed: overall, {decimals(found.clear.percent)})")
        for axes in (left, *judged):
            axes.hlines(
                range(len(values)), 0, 1, "#f1f1ed", lw=0.6, transform=axes.get_yaxis_transform(), zorder=0
            )

    return Drawing("scenes", "Agreement by scene", (PAGE_WIDTH, 1.25 + 0.125 * len(alpha.scenes)), draw)


def human_and_judge(report: Report) -> Drawing | None:
    human = report.human
    tracks = [track for track in Track if human and human.audits[track].difference.pairs]
    if not human or not tracks:
        return None

    def draw(figure: "Figure") -> None:
        for axes, track in zip(figure.subplots(1, len(tracks), squeeze=False)[0], tracks, strict=True):
            points = [
                (plotted(pair.judge_score), plotted(pair.human.score)) for pair in human.pairs_on(track)
            ]
            axes.plot([0, 100], [0, 100], color=GREY, lw=0.8)
            axes.plot(*np.transpose(points), "o", color=BLUE, alpha=0.45, mew=0, clip_on=False)
            metric, difference = METRIC_NAMES[track], human.audits[track].difference
            interval = (
                f" {decimals(difference.interval)}" if isinstance(difference.interval, Interval) else ""
            )
            mean = decimals(difference.mean, signed=True)
            axes.set_title(f"Human minus judge, over {counted(difference.pairs, 'cell')}:\n{mean}{interval}")
            axes.set(
                xlim=(0, 100), ylim=(0, 100), xlabel=f"Judge's {metric} (%)", ylabel=f"Human {metric} (%)"
            )

    return Drawing("human_and_judge", "Human and judge scores of whole cells", (3.3 * len(tracks), 3.3), draw)
