"""How far a run of calls has come."""

from dataclasses import dataclass


@dataclass
class Tally:
    total: int = 0
    # Those that failed too.
    done: int = 0
    failed: int = 0
    tokens: int = 0
