"""Importing votes that were cast elsewhere."""

from pathlib import Path

from django.db import transaction

from evaluation.benchmark import Benchmark as BenchmarkValue
from evaluation.formats.slots import slot_name
from evaluation.formats.text import in_line_order
from evaluation.formats.values import folded
from evaluation.formats.votes import VoteFile, read_votes
from evaluation.phrases import counted, listed
from evaluation.problems import BadInput, Conflict, Problem
from pawannot.accounts import audit
from pawannot.accounts.models import Role, User, pseudonym
from pawannot.annotation.imported_seats import seat_votes
from pawannot.annotation.models import Study
from pawannot.annotation.sampling import in_labelling_order
from pawannot.annotation.seats import lock_study
from pawannot.annotation.studies import add_panels, save_new_study
from pawannot.catalog import runs
from pawannot.catalog.imported import Imported, lock_benchmark, tally
from pawannot.catalog.models import Benchmark, Rollout
from pawannot.checks import check_name, name_problem


def import_votes(
    *,
    benchmark: Benchmark,
    path: Path,
    study_name: str,
    panel_size: int | None = None,
    min_votes: int | None = None,
    add_runs: bool = False,
    actor: User | None = None,
) -> Imported[Study]:
    """Makes the study, of the file's rollouts, and the annotators, where they are new."""
    check_name(study_name)
    value = benchmark.as_value()
    votes = read_votes(path, value, benchmark.runs.values_list("name", flat=True))
    warnings: list[Problem] = []
    with transaction.atomic():
        lock_benchmark(benchmark, value)
        study = Study.objects.filter(name=study_name).first()
        if study:
            lock_study(study.id)
            check_settings(study, benchmark, panel_size, min_votes)
        else:
            study = Study(name=study_name, benchmark=benchmark, sampling=Study.Sampling.IMPORTED)
            save_new_study(study, panel_size or study.panel_size, min_votes)
            add_panels(study, voted_rollouts(study, value, votes, add_runs, warnings))
        panel_ids = find_panels(study, votes)
        annotator_ids = find_annotators(study, votes, warnings)
        added = seat_votes(study, votes, panel_ids, annotator_ids, warnings)
        if votes.problems:
            raise BadInput(in_line_order(votes.problems))
        counts = tally(added=added, already_there=sum(map(len, votes.panels.values())) - added)
        summary = f"Imported votes on {counted(len(votes.panels), 'video')} into {study.name}: {counts}"
        audit.record(actor, summary)
    return Imported(study, f"{summary}.", warnings)


def check_settings(study: Study, benchmark: Benchmark, panel_size: int | None, min_votes: int | None) -> None:
    if study.benchmark_id != benchmark.id:
        raise Conflict(
            f"The study {study.name} is on the benchmark {study.benchmark.name}, not {benchmark.name}."
        )
    if panel_size not in (None, study.panel_size) or min_votes not in (None, study.min_votes):
        rule = f"panels of {study.panel_size}, decided by {study.min_votes}"
        raise Conflict(f"The study {study.name} has {rule}. For another rule, name a new study.")


def voted_rollouts(
    study: Study, benchmark: BenchmarkValue, votes: VoteFile, add_runs: bool, warnings: list[Problem]
) -> list[int]:
    """Votes need no videos. But beside runs that are there, an unknown one is more likely a slip."""
    known = {run.name: run for run in study.benchmark.runs.all()}
    ids = runs.rollout_ids(Rollout.objects.filter(run__benchmark=study.benchmark))
    unknown: set[str] = set()
    new = []
    for slot in [slot for slot in votes.panels if slot not in ids]:
        name, scene_id, index = slot
        if name not in known and known and not add_runs:
            problem = f"there is no run {name!r}, only {listed(known)}; import its videos or rows first"
            problem = "" if name in unknown else f"{problem}, or pass --add-runs"
            unknown.add(name)
        elif name in known and not runs.attempts(known[name], scene_id):
            problem = runs.undeclared(known[name], scene_id)
        elif index >= benchmark.rollouts:
            problem = (
                f"there is no rollout {slot_name(*slot)}; indices run from 0 to {benchmark.rollouts - 1}"
            )
        else:
            new.append(slot)
            continue
        (_, line), *_ = votes.panels.pop(slot).values()
        if problem:
            votes.refuse(line, problem)
    if new:
        ids |= runs.ensure_rollouts(study.benchmark, new)
        names = listed(dict.fromkeys(name for name, _, _ in new))
        warnings.append(
            Problem(votes.path, None, f"added {counted(len(new), 'rollout')} with no video to {names}")
        )
    positions = {scene_id: position for position, scene_id in enumerate(benchmark.scenes)}
    return in_labelling_order(((positions[slot[1]], ids[slot]) for slot in votes.panels), study.seed)


def find_panels(study: Study, votes: VoteFile) -> dict[runs.Slot, int]:
    slot_fields = ("rollout__run__name", "rollout__scene__name", "rollout__repeat_index")
    ids = {row[1:]: row[0] for row in study.panels.values_list("id", *slot_fields)}
    known_clips = {row[1:]: row[0] for row in study.known_clips.values_list("kind", *slot_fields)}
    for slot in [slot for slot in votes.panels if slot not in ids]:
        why = f"is a {known_clips[slot]} clip of" if slot in known_clips else "is not in"
        for _, line in votes.panels.pop(slot).values():
            votes.refuse(
                line, f"{slot_name(*slot)} {why} the study {study.name}; remove it, or name a new study"
            )
    return ids


def find_annotators(study: Study, votes: VoteFile, warnings: list[Problem]) -> dict[str, int]:
    users = {user.name: user for user in User.objects.only("name", "role")}
    spellings = {folded(name): name for name in users}
    voters = User.objects.filter(votes__panel__study=study).distinct()
    pseudonyms = {pseudonym(user_id) for user_id in voters.values_list("id", flat=True)}
    new = []
    for name, line in votes.annotators.items():
        if name in users:
            if users[name].role != Role.ANNOTATOR:
                votes.refuse(line, f"{name} is the name of an account that is no annotator's; use another")
        elif problem := name_problem(name):
            votes.refuse(line, problem)
        elif name in pseudonyms:
            votes.refuse(
                line, f"{name} is the pseudonym of someone in this study; use an export with real names"
            )
        elif (other := spellings.setdefault(folded(name), name)) != name:
            fix = "spell one person one way, or add two people with `pawannot user add`"
            votes.refuse(line, f"the annotators {name} and {other} differ only in letter case; {fix}")
        else:
            new.append(name)
    if new:
        # With no password, as an invited account has none until its link is used.
        User.objects.bulk_create([User(name=name, role=Role.ANNOTATOR) for name in new], batch_size=5000)
        warnings.append(Problem(votes.path, None, f"added {counted(len(new), 'annotator')}: {listed(new)}"))
    return dict(User.objects.values_list("name", "id"))
