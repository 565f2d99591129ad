"""One row of the table that `make bench` prints."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Comparison:
    """The same work, done by us and by a peer or baseline, in the same run."""

    what: str
    unit: str
    ours: float
    peer: str
    theirs: float
    # How many times better we mean to be.
    target: float
    more_is_better: bool = False

    @property
    def ratio(self) -> float:
        return self.ours / self.theirs if self.more_is_better else self.theirs / self.ours
