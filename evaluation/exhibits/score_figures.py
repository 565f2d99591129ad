"""Figures of the judge's scores."""

from typing import TYPE_CHECKING

import numpy as np

from evaluation.benchmark import Track
from evaluation.exhibits.figure import (
    BLUE,
    GREY,
    INK,
    PAGE_WIDTH,
    PALE_BLUE,
    PALETTE,
    VERMILION,
    Drawing,
    name_rows,
    plotted,
    shortened,
)
from evaluation.exhibits.labels import spread_apart
from evaluation.intervals import Interval
from evaluation.metrics import METRIC_NAMES, TrackScore
from evaluation.report import Report
from evaluation.robustness.null import null_mean
from evaluation.robustness.rerun import rerun_interval
from evaluation.undefined import Undefined
from evaluation.wording import decimals

if TYPE_CHECKING:
    from matplotlib.figure import Figure

TITLES = {Track.CALIBRATION: "Calibration: lower is better", Track.COVERAGE: "Coverage: higher is better"}


def scored_tracks(report: Report) -> dict[Track, list[TrackScore]]:
    boards = {track: report.leaderboard(track) for track in Track}
    return {t: board for t, board in boards.items() if board and not isinstance(board[0].average, Undefined)}


def leaderboard(report: Report) -> Drawing | None:
    def draw(figure: "Figure") -> None:
        for axes, (track, board) in zip(
            figure.subplots(1, len(tracks), squeeze=False)[0], tracks.items(), strict=True
        ):
            averages = np.nan_to_num([plotted(score.average) for score in board])
            axes.barh(range(len(board)), averages, height=0.62, color=PALE_BLUE)
            for row, score in enumerate(board):
                text = "blocked" if score.blocked else f"{decimals(score.average)} ({decimals(score.spr, 0)})"
                axes.text(1.02, row, text, transform=axes.get_yaxis_transform(), va="center")
            if track == Track.CALIBRATION:
                intervals = {n: rerun_interval(score, report.seed) for n, score in enumerate(board)}
                drawn = [(n, *ends) for n, ends in intervals.items() if isinstance(ends, Interval)]
                axes.hlines(*np.reshape(drawn, (-1, 3)).T, color=INK, lw=1, label="95% interval for a rerun")
                marks = [plotted(score.withheld or null_mean(score.cells)) for score in board]
                axes.plot(marks, range(len(board)), "D", color=VERMILION, ms=3, label="Matched null")
                figure.legend(loc="outside upper right", ncols=2)
            name_rows(axes, [score.run for score in board])
            axes.set_xlim(0, None if track == Track.CALIBRATION else 100)
            axes.set(title=TITLES[track], xlabel=f"{METRIC_NAMES[track]} (%), with SPR in brackets")

    tracks = scored_tracks(report)
    height = 1.05 + 0.19 * max(map(len, tracks.values()), default=0)
    return Drawing("leaderboard", "Leaderboard", (PAGE_WIDTH, height), draw) if tracks else None


def cells(report: Report) -> Drawing | None:
    def draw(figure: "Figure") -> None:
        from matplotlib import colormaps

        for axes, (track, board) in zip(
            figure.subplots(len(tracks), squeeze=False).flat, tracks.items(), strict=True
        ):
            scores = [[plotted(cell.score) for cell in score.cells] for score in board]
            scenes = [shortened(cell.scene.scene_id, 18) for cell in board[0].cells]
            colours = colormaps["Oranges" if track == Track.CALIBRATION else "Blues"].resampled(10)
            places = np.arange(len(scenes)), np.arange(len(board))
            mesh = axes.pcolormesh(
                *places, scores, cmap=colours, vmin=0, vmax=100, edgecolors="white", lw=0.4
            )
            axes.plot(*np.argwhere(np.isnan(scores)).T[::-1], "x", color=GREY, ms=3, mew=0.7)
            # Names of more scenes than this would run into each other.
            named = slice(None, None, -(-len(scenes) // 60))
            axes.set_xticks(places[0][named], scenes[named], rotation=90 if len(scenes) > 6 else 0, size=6.5)
            name_rows(axes, [score.run for score in board])
            axes.tick_params(length=0)
            axes.spines[:].set_visible(False)
            axes.set_title(f"{TITLES[track]}. A cross is a cell with no score")
            bar = figure.colorbar(mesh, axes.inset_axes((1.015, 0, 0.015, 1)), ticks=[0, 50, 100])
            bar.set_label(f"{METRIC_NAMES[track]} (%)")

    tracks = scored_tracks(report)
    height = sum(0.85 + 0.16 * len(board) for board in tracks.values())
    return Drawing("cells", "Score of every cell", (PAGE_WIDTH, height), draw) if tracks else None


def null(report: Report) -> Drawing | None:
    observed, p99 = report.null.observed, report.null.p99
    if isinstance(observed, Undefined) or isinstance(p99, Undefined):
        return None

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        label = f"Perfectly calibrated: mean {decimals(report.null.mean, 2)}"
        axes.stairs(*np.histogram(report.null.draws, 24), fill=True, color=GREY, label=label)
        axes.axvline(p99, color=VERMILION, ls="--", lw=1, label=f"99% are below {decimals(p99, 2)}")
        axes.axvline(observed, color=BLUE, lw=1.6, label=f"Observed {decimals(observed)}")
        axes.set(xlim=(0, 1.1 * max(observed, report.null.draws.max(), 1)), yticks=[], ylabel="Simulations")
        axes.set_xlabel("TVD (%), averaged over scenes and then over runs")
        figure.legend(loc="outside upper left", ncols=3)

    return Drawing("null", "Matched null", (5.5, 1.9), draw)


def budget(report: Report) -> Drawing | None:
    def draw(figure: "Figure") -> None:
        runs = sorted({score.run for board in tracks.values() for score in board})
        for axes, track in zip(figure.subplots(1, len(tracks), squeeze=False).flat, tracks, strict=True):
            curves = report.budget_curves(track)
            longest = max(map(len, curves.values()))
            places = spread_apart(
                [curve[-1] for curve in curves.values()], 100 * 0.115 / (height - 0.65), 0, 100
            )
            for (run, curve), place in zip(curves.items(), places, strict=True):
                turn, colour = divmod(runs.index(run), len(PALETTE))
                style = {"color": PALETTE[colour], "ls": ("-", "--", ":")[turn % 3], "lw": 1}
                axes.plot(range(1, len(curve) + 1), curve, **style)
                leader = [len(curve), longest * 1.08], [curve[-1], place]
                axes.plot(*leader, color=PALETTE[colour], lw=0.5, clip_on=False, in_layout=False)
                axes.text(longest * 1.09, place, shortened(run, 20), va="center", size=7)
            axes.set(xlim=(0, longest), ylim=(0, 102), title=TITLES[track], xlabel="Rollouts drawn, k")
            axes.set_ylabel(f"Expected {METRIC_NAMES[track]} (%)")
            axes.locator_params("x", nbins=5, integer=True, steps=[1, 2, 5, 10])
            axes.set_yticks(range(0, 101, 25))
            axes.grid(axis="y")

    tracks = scored_tracks(report)
    height = max(2.9, 0.8 + 0.125 * max(map(len, tracks.values()), default=0))
    return Drawing("budget", "Budget curves", (PAGE_WIDTH, height), draw) if tracks else None
