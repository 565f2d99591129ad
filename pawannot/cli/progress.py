"""Showing how a run of paid calls is going."""

import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import timedelta

from evaluation.paweval.tally import Tally
from evaluation.phrases import counted
from evaluation.vlm.interrupts import endings_as_ctrl_c
from pawannot.cli.options import tell

# A terminal's line is redrawn. A log gets a new one, and so less often.
TERMINAL_SECONDS = 0.5
LOG_SECONDS = 10

INTERRUPTED = "Interrupted. The verdicts so far are saved: run the command again to resume."


def describe(tally: Tally, seconds: float) -> str:
    rate = tally.done / seconds if seconds else 0
    pace = ""
    if rate:
        left = timedelta(seconds=round((tally.total - tally.done) / rate))
        pace = f"{rate:.1f}/s, {left} left, " if rate >= 1 else f"{rate * 60:.1f}/min, {left} left, "
    cost = f"{tally.failed:,} failed, {tally.tokens:,} tokens"
    return f"{tally.done:,}/{tally.total:,} done, {pace}{cost}"


@contextmanager
def showing(read: Callable[[], Tally]) -> Iterator[None]:
    """Report `read()` on standard error while the block runs, and once at its end."""
    from rich.console import Console
    from rich.live import Live
    from rich.progress_bar import ProgressBar
    from rich.table import Table

    console = Console(stderr=True)
    started = time.monotonic()
    over = threading.Event()

    def report(live: Live) -> None:
        while not over.wait(TERMINAL_SECONDS if console.is_terminal else LOG_SECONDS):
            tally = read()
            line = describe(tally, time.monotonic() - started)
            if console.is_terminal:
                row = Table.grid(padding=(0, 1))
                row.add_row(ProgressBar(tally.total, tally.done, width=16), line)
                live.update(row, refresh=True)
            else:
                tell(line)

    try:
        with (
            endings_as_ctrl_c(),
            Live(console=console, auto_refresh=False, transient=True, redirect_stdout=False) as live,
        ):
            reporter = threading.Thread(target=report, args=[live], daemon=True)
            reporter.start()
            try:
                yield
            finally:
                over.set()
                reporter.join()
    finally:
        if (tally := read()).total:
            tell(describe(tally, time.monotonic() - started))


def tell_failures(failures: Mapping[str, tuple[int, str]], failed_audits: int) -> None:
    """From each failure code's count and one of its cases."""
    if failed_audits:
        tell(f"{counted(failed_audits, 'audit')} failed, which changes no score.")
    for code, (count, example) in sorted(failures.items()):
        tell(f"{code}: {counted(count, 'rollout')}, such as {example}".strip())
