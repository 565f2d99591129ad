"""Storing a VLM's futures as a run with no videos, under the judge that mapped them to outcomes."""

from django.db import transaction

from evaluation.benchmark import Benchmark as BenchmarkValue
from evaluation.formats.rows import Row
from evaluation.problems import Conflict, Problem
from pawannot.accounts import audit
from pawannot.accounts.models import User
from pawannot.bulk import delete_rows
from pawannot.catalog import runs
from pawannot.catalog.imported import lock_benchmark
from pawannot.catalog.models import Benchmark, Rollout
from pawannot.judging.import_rows import sort_out, store
from pawannot.judging.models import Judge, Verdict


def store_futures(
    *, benchmark: Benchmark, as_read: BenchmarkValue, judge: Judge, rows: list[Row], actor: User | None
) -> None:
    """The rows of one run. It is declared for their scenes, and for those that it had before."""
    name = rows[0].run
    with transaction.atomic():
        lock_benchmark(benchmark, as_read)
        rollouts = Rollout.objects.filter(run__benchmark=benchmark, run__name=name)
        scene_ids = {row.scene_id for row in rows} | set(rollouts.values_list("scene__name", flat=True))
        run = runs.declare_run(benchmark, name, runs.chosen_scenes(as_read, list(scene_ids)))
        ids = runs.ensure_rollouts(benchmark, [row.key for row in rows])
        stored = judge.verdicts.filter(rollout__run=run).values_list("rollout_id", "id", "answer")
        contradictions: list[Problem] = []
        new, outdated = sort_out(rows, ids, {row[0]: row[1:] for row in stored}, contradictions)
        if contradictions or rollouts.exclude(video=None).exists():
            raise Conflict(
                f"The run {name} already holds other results. Run this again with another --condition: "
                "the replies are kept, so it costs no call."
            )
        delete_rows(Verdict, outdated)
        store(judge, new, ids)
        if new:
            audit.record(actor, f"Stored {len(new):,} futures of {name}, as the judge {judge.name}")
