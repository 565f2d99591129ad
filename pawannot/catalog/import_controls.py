"""Importing control pairs."""

from pathlib import Path

from django.db import transaction

from evaluation.formats.controls import read_controls
from pawannot.accounts import audit
from pawannot.accounts.models import User
from pawannot.catalog.imported import Imported, lock_benchmark, tally
from pawannot.catalog.models import Benchmark, Control


def import_controls(*, benchmark: Benchmark, path: Path, actor: User | None = None) -> Imported[Benchmark]:
    value = benchmark.as_value()
    pairs = read_controls(path, value)
    with transaction.atomic():
        lock_benchmark(benchmark, value)
        ids = dict(benchmark.scenes.values_list("name", "id"))
        # A pair's kind follows from its references, so a stored pair can never contradict the file.
        stored = set(Control.objects.filter(base__benchmark=benchmark).values_list("base_id", "variant_id"))
        added = Control.objects.bulk_create(
            Control(base_id=ids[base], variant_id=ids[variant], kind=kind)
            for (base, variant), kind in pairs.items()
            if (ids[base], ids[variant]) not in stored
        )
        counts = tally(added=len(added), already_there=len(pairs) - len(added))
        summary = f"Imported the controls of {benchmark.name}: {counts}"
        audit.record(actor, summary)
    return Imported(benchmark, f"{summary}.", [])
