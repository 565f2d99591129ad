"""Printing measurements as Markdown, with the machine that they were taken on."""

import math
import os
import platform
import re
from collections.abc import Sequence
from pathlib import Path

from benchmarks.comparison import Comparison


def figure(value: float, unit: str = "") -> str:
    digits = f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
    return f"{digits} {unit}".replace(" /", "/").strip()


def markdown(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    widths = [max(3, *map(len, column)) for column in zip(header, *rows, strict=True)]
    lines = [header, ["-" * width for width in widths], *rows]
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def comparison_table(comparisons: Sequence[Comparison]) -> str:
    rows = [
        [
            row.what,
            figure(row.ours, row.unit),
            row.peer,
            figure(row.theirs, row.unit),
            f"{figure(row.ratio)}x" if math.isfinite(row.ratio) and row.theirs else "",
            f"{figure(row.target)}x" if math.isfinite(row.target) else "none",
            "met" if row.met else "MISSED",
        ]
        for row in comparisons
    ]
    return markdown(["What", "pawannot", "Beside", "Theirs", "Ratio", "Target", "Result"], rows)


def hardware() -> str:
    cpus = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", cpus.read_text()) if cpus.exists() else None
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    return (
        f"{os.cpu_count()} cores of {model[1] if model else platform.machine()}, {memory:.0f} GB, "
        f"{platform.system()}, Python {platform.python_version()}; load {os.getloadavg()[0]:.1f} at the start"
    )
