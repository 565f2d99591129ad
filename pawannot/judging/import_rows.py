"""Importing verdicts that were made elsewhere."""

from collections.abc import Sequence
from pathlib import Path

from django.db import transaction

from evaluation.formats.plans import read_plan
from evaluation.formats.rows import Row, read_rows, same_verdict
from evaluation.formats.slots import slot_name
from evaluation.formats.text import collecting, in_line_order
from evaluation.formats.values import checked_name
from evaluation.phrases import listed
from evaluation.problems import BadInput, Conflict, Problem
from pawannot.accounts import audit
from pawannot.accounts.models import User
from pawannot.bulk import delete_rows, insert_rows
from pawannot.catalog import runs
from pawannot.catalog.imported import Imported, lock_benchmark, tally
from pawannot.catalog.models import Benchmark
from pawannot.judging.models import Judge, Verdict

DEFAULT_JUDGE = "imported"


def import_rows(
    *,
    benchmark: Benchmark,
    paths: Sequence[Path],
    judge_name: str | None = None,
    plan: Path | None = None,
    scenes: Sequence[str] | None = None,
    actor: User | None = None,
) -> Imported[Judge]:
    """Makes the judge, runs and rollouts that are new. `plan` and `scenes` hold for all their runs."""
    value = benchmark.as_value()
    name = checked_name(judge_name or DEFAULT_JUDGE, "the judge's name")
    chosen = runs.chosen_scenes(value, scenes or [])
    problems: list[Problem] = []
    warnings: list[Problem] = []
    rows = read_rows(paths, value, problems)
    with collecting(problems):
        plan_lines = read_plan(plan, value) if plan else []
    with transaction.atomic():
        lock_benchmark(benchmark, value)
        judge, _ = Judge.objects.get_or_create(name=name)
        declared = {
            run: runs.declare_run(benchmark, run, chosen) for run in dict.fromkeys(row.run for row in rows)
        }
        for row in rows:
            if not runs.attempts(declared[row.run], row.scene_id):
                problems.append(Problem(*row.source, runs.undeclared(declared[row.run], row.scene_id)))
        ids = runs.ensure_rollouts(benchmark, [row.key for row in rows])
        stored = judge.verdicts.filter(rollout__run__in=declared.values())
        earlier = {row[0]: row[1:] for row in stored.values_list("rollout_id", "id", "answer")}
        new, outdated = sort_out(rows, ids, earlier, problems)
        if problems:
            raise BadInput(in_line_order(problems))
        if new and judge.base_url:
            raise Conflict(
                f"The judge {name} makes its own verdicts. Import these under another name (--judge)."
            )
        delete_rows(Verdict, outdated)
        store(judge, new, ids)
        for run in declared.values():
            if plan:
                runs.apply_plan(run, plan_lines, plan, warnings)
        counts = tally(
            added=len(new) - len(outdated), failures_mended=len(outdated), already_there=len(rows) - len(new)
        )
        summary = f"Imported the rows of {listed(declared, most=3)} as the judge {name}: {counts}"
        audit.record(actor, summary)
    return Imported(judge, f"{summary}.", warnings)


def sort_out(
    rows: list[Row], ids: dict[runs.Slot, int], earlier: dict[int, tuple[int, str]], problems: list[Problem]
) -> tuple[list[Row], list[int]]:
    """The rows to store, and the ids of the failures that they answer. A failure never replaces an answer."""
    new, outdated = [], []
    for row in rows:
        verdict_id, answer = earlier.get(ids[row.key], (None, ""))
        if verdict_id is None:
            new.append(row)
        elif row.answer and not answer:
            new.append(row)
            outdated.append(verdict_id)
        elif row.answer and not same_verdict(row.answer, answer):
            message = f"the stored verdict on {slot_name(*row.key)} is {answer}, not {row.answer}"
            problems.append(Problem(*row.source, f"{message}; to keep both, name another judge (--judge)"))
    return new, outdated


def store(judge: Judge, rows: list[Row], ids: dict[runs.Slot, int]) -> None:
    fields = ["judge_id", "rollout_id", "answer", "failure_code", "trust"]
    fields += ["outcome_readout", "trustworthiness_audit", "provenance"]
    values = (
        (
            *(judge.id, ids[row.key], row.answer or "", row.failure_code or "", row.trust or ""),
            *(row.outcome_readout, row.trustworthiness_audit, row.extra.get("provenance")),
        )
        for row in rows
    )
    insert_rows(Verdict, fields, values)
