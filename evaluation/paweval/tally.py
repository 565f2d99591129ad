"""How far a run of calls has come."""

from collections.abc import Mapping
from dataclasses import dataclass

from evaluation.formats.values import counted


@dataclass
class Tally:
    total: int = 0
    # Those that failed too.
    done: int = 0
    failed: int = 0
    tokens: int = 0


def list_failures(by_code: Mapping[str, int], example: str) -> str:
    codes = ", ".join(f"{count:,} {code}" for code, count in sorted(by_code.items()))
    advice = "Run the command again to retry only these."
    return (
        f"No verdict for {counted(sum(by_code.values()), 'video')} ({codes}). {advice} One of them: {example}"
    )
