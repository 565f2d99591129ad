"""Creating a study, and changing its quality settings."""

from collections.abc import Sequence

from django.db import IntegrityError, transaction

from evaluation.problems import Conflict
from evaluation.rule import default_min_votes
from pawannot.accounts import audit
from pawannot.accounts.models import User
from pawannot.annotation.models import Panel, Study
from pawannot.annotation.sampling import draw_sample
from pawannot.bulk import insert_rows
from pawannot.catalog.models import Benchmark
from pawannot.checks import check_name, check_range

LARGEST_PANEL = 99


def create_study(
    *,
    name: str,
    benchmark: Benchmark,
    per_scene: int | None = None,
    cells: int | None = None,
    runs: Sequence[str] = (),
    panel_size: int = 7,
    min_votes: int | None = None,
    seed: int = 0,
    actor: User | None,
) -> Study:
    """A study of all the benchmark's videos, or of a seeded sample. Labelling starts with a batch."""
    check_range("The sample's size", per_scene or cells, 1)
    check_range("The seed", seed, 0)
    rollout_ids = draw_sample(benchmark=benchmark, per_scene=per_scene, cells=cells, runs=runs, seed=seed)
    sampling = (
        Study.Sampling.CELLS if cells else Study.Sampling.PER_SCENE if per_scene else Study.Sampling.ALL
    )
    study = Study(
        name=name, benchmark=benchmark, sampling=sampling, sample_size=per_scene or cells, seed=seed
    )
    with transaction.atomic():
        save_new_study(study, panel_size, min_votes)
        add_panels(study, rollout_ids)
        audit.record(actor, f"Created the study {name}, of {len(rollout_ids):,} videos")
    return study


def save_new_study(study: Study, panel_size: int, min_votes: int | None) -> None:
    """Call in a transaction."""
    check_name(study.name)
    check_range("The panel size", panel_size, 1, LARGEST_PANEL)
    check_range("The votes that decide a panel", min_votes, 1, panel_size)
    study.panel_size, study.min_votes = panel_size, min_votes or default_min_votes(panel_size)
    try:
        study.save()
    except IntegrityError:
        raise Conflict(f"There is already a study named {study.name!r}.") from None


def add_panels(study: Study, rollout_ids: Sequence[int]) -> None:
    """They will be labelled in this order."""
    insert_rows(Panel, ["study_id", "rollout_id"], ((study.id, rollout_id) for rollout_id in rollout_ids))


@transaction.atomic
def set_quality(*, study: Study, pass_mark: int, gold_rate: int, actor: User | None) -> None:
    """A new pass mark holds for those who have not yet passed or failed."""
    check_range("The pass mark", pass_mark, 0, 100)
    check_range("The gold rate", gold_rate, 0, 100)
    study.pass_mark, study.gold_rate = pass_mark, gold_rate
    study.save(update_fields=["pass_mark", "gold_rate"])
    audit.record(
        actor, f"Set the pass mark of {study.name} to {pass_mark}% and its gold rate to {gold_rate}%"
    )
