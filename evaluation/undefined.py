"""What stands in the place of a number that the data cannot give."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Undefined:
    """Never NaN, and never a silent None: the reason travels with the gap."""

    reason: str

    def __str__(self) -> str:
        return f"undefined ({self.reason})"


Number = float | Undefined
