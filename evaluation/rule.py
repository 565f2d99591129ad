"""When a panel's votes decide, and how firmly."""

import math
from dataclasses import dataclass


def default_min_votes(panel_size: int) -> int:
    """Three of seven, and the same share of any other panel, rounded up."""
    return math.ceil(3 * panel_size / 7)


@dataclass(frozen=True)
class Rule:
    """A panel's top answer decides if it is alone at the top, with at least `min_votes`."""

    panel_size: int = 7
    min_votes: int = 3

    @property
    def tiers(self) -> dict[str, range]:
        """The winner's votes in each tier. With a small panel, a tier may be empty."""
        moderate, high = (max(math.ceil(n * self.panel_size / 7), self.min_votes) for n in (5, 6))
        return {
            "low": range(self.min_votes, moderate),
            "moderate": range(moderate, high),
            "high": range(high, self.panel_size + 1),
        }

    def tier_name(self, tier: str) -> str:
        votes = self.tiers[tier]
        span = f"{votes[0]} to {votes[-1]}" if len(votes) > 1 else votes[0]
        return f"{tier.capitalize()} ({span})"

    def __str__(self) -> str:
        return f"plurality of {self.panel_size}, at least {self.min_votes}, no tie"
