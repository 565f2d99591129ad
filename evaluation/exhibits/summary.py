"""A report's headlines, for the terminal."""

from collections.abc import Iterator

from evaluation.benchmark import Track
from evaluation.metrics import METRIC_NAMES
from evaluation.phrases import counted
from evaluation.report import Report
from evaluation.undefined import Undefined
from evaluation.wording import decimals


def summary_lines(report: Report) -> Iterator[str]:
    if report.benchmark.notice:
        yield report.benchmark.notice
    if not report.has_judge:
        yield "No scores: no judge has a verdict on this benchmark yet."
    width = max(*map(len, Track), *(len(score.run) + 2 for score in report.scores if score.ranked))
    for track in Track:
        if scores := report.leaderboard(track):
            yield f"{track.capitalize():<{width}} {METRIC_NAMES[track]:>9} {'SPR':>6}"
            for score in scores:
                numbers = f"{decimals(score.average):>9} {decimals(score.spr):>6}"
                blocked = score.withheld and f"  blocked: {score.withheld.reason}"
                yield f"  {score.run:<{width - 2}} {blocked or numbers}"
    if others := {score.run for score in report.scores if not score.ranked}:
        yield f"Off the leaderboard: {counted(len(others), 'run')} under a condition or on some scenes only."
    if (agreement := report.agreement) and (alpha := report.alpha):
        states = ", ".join(f"{count:,} {state}" for state, count in agreement.panels.state_counts.items())
        yield f"Panels: {states.replace('_', ' ')}"
        value = alpha.within_scene
        yield f"Alpha within scenes: {value if isinstance(value, Undefined) else decimals(value, 3)}"
        if (clear := agreement.clear).videos:
            rate = f"{clear.matches:,} of {clear.videos:,} = {decimals(clear.percent)}%"
            yield f"Clear-outcome agreement: {rate}, 95% interval {decimals(clear.interval)}"
            yield agreement.caveat
