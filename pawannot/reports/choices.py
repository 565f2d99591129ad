"""Which benchmark, study and judge a report is about."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, QuerySet

from evaluation.problems import Refusal
from pawannot.annotation.models import Study
from pawannot.catalog.models import Benchmark
from pawannot.judging.models import Judge, Verdict
from pawannot.lookup import named, named_or_none


@dataclass(frozen=True)
class Choice:
    benchmark: Benchmark
    study: Study | None
    judge: Judge | None


def judges_of(benchmark: Benchmark) -> QuerySet[Judge]:
    """The judges that have a verdict on the benchmark, oldest first."""
    verdicts = Verdict.objects.filter(judge=OuterRef("pk"), rollout__run__benchmark=benchmark)
    return Judge.objects.filter(Exists(verdicts)).order_by("id")


def choose(benchmark: str | None = None, study: str | None = None, judge: str | None = None) -> Choice:
    """By name. A name may be left out where there is only one of its kind, or none."""
    if study and not benchmark:
        chosen = named(Study.objects.all(), study).benchmark
    else:
        chosen = named(Benchmark.objects.all(), benchmark)
    if study and named(Study.objects.all(), study).benchmark_id != chosen.id:
        raise Refusal(f"The study {study!r} is not on the benchmark {chosen.name!r}.")
    judges = Judge.objects.all() if judge else judges_of(chosen)
    return Choice(chosen, named_or_none(chosen.studies.all(), study), named_or_none(judges, judge))
