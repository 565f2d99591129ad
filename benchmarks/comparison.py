"""One row of the table that `make bench` prints."""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Comparison:
    """The same work, done by us and by a peer or baseline, in the same run."""

    what: str
    unit: str
    ours: float
    peer: str
    theirs: float
    # How many times better we mean to be. Infinity: ours must be zero.
    target: float
    more_is_better: bool = False

    @property
    def ratio(self) -> float:
        better, worse = (self.ours, self.theirs) if self.more_is_better else (self.theirs, self.ours)
        return better / worse if worse else math.inf

    @property
    def met(self) -> bool:
        return self.ratio >= self.target
