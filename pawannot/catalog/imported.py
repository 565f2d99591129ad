"""What every import gives back, and the lock that keeps two of them apart."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from evaluation.benchmark import Benchmark as BenchmarkValue
from evaluation.problems import Conflict, Problem
from pawannot.catalog.models import Benchmark

Subject = TypeVar("Subject")


@dataclass(frozen=True)
class Imported(Generic[Subject]):
    # The benchmark, run, judge or study that the files went into.
    subject: Subject
    summary: str
    warnings: list[Problem]


def tally(**counts: int) -> str:
    """`tally(added=2, replaced=0, already_there=5)` is "2 added, 5 already there"."""
    return ", ".join(f"{count:,} {word.replace('_', ' ')}" for word, count in counts.items() if count)


def lock_benchmark(benchmark: Benchmark, as_read: BenchmarkValue) -> None:
    """Call first in an import's transaction, with the benchmark that its files were checked against."""
    if Benchmark.objects.select_for_update(no_key=True).get(id=benchmark.id).as_value() != as_read:
        raise Conflict(f"The benchmark {benchmark.name} was replaced while this was read. Import it again.")
