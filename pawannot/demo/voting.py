"""The demo's study: simulated votes in most seats, and an open batch that waits for the visitor's."""

import csv
import random
from datetime import timedelta
from pathlib import Path

from django.utils import timezone

from pawannot.accounts.models import Role, User
from pawannot.accounts.users import add_user, find_users
from pawannot.annotation.batches import create_batch
from pawannot.annotation.import_votes import import_votes
from pawannot.annotation.known_clips import add_known_clip
from pawannot.annotation.models import KnownClip, Task
from pawannot.annotation.studies import create_study, set_quality
from pawannot.annotation.tasks.dispatch import MOST_TASKS, next_tasks
from pawannot.annotation.tasks.voting import cast_vote
from pawannot.catalog.models import Benchmark, Rollout
from pawannot.demo.filming import Truth
from pawannot.demo.people import ANNOTATORS, VISITORS, SimulatedAnnotator
from pawannot.demo.simulator.takes import Take
from pawannot.jobs.models import JobKind
from pawannot.jobs.worker import work_until_done

VISITORS_CLIPS_PER_SCENE = 5


def hold_study(*, benchmark: Benchmark, truth: Truth, visitors_run: str, workshop: Path) -> None:
    """The visitor's clips and the gold come from one run, so that the other runs' cells are complete."""
    rng = random.Random(0)
    rollouts = Rollout.objects.select_related("run", "scene", "video").order_by("id")
    takes = {rollout: truth[rollout.video.sha256] for rollout in rollouts if rollout.video}
    visitors = {role: add_user(name=name, role=role, actor=None) for role, name in VISITORS.items()}
    study = create_study(name="simulated-study", benchmark=benchmark, actor=None)

    spare = [rollout for rollout in takes if rollout.run.name == visitors_run]
    per_scene = min(VISITORS_CLIPS_PER_SCENE, benchmark.rollouts // 2)
    left_open = [rollout for rollout in spare if rollout.repeat_index < per_scene]
    plain = {
        rollout.scene: rollout for rollout in spare if rollout not in left_open and not takes[rollout].glitch
    }
    # One a scene.
    gold = list(plain.values())
    for rollout in gold:
        answer = takes[rollout].outcome
        add_known_clip(study=study, rollout=rollout, kind=KnownClip.Kind.GOLD, answer=answer, actor=None)

    finished = {rollout: take for rollout, take in takes.items() if rollout not in left_open + gold}
    write_votes(workshop / "votes.csv", finished, study.panel_size, rng)
    import_votes(benchmark=benchmark, path=workshop / "votes.csv", study_name=study.name, actor=None)

    colleagues = ANNOTATORS[: study.panel_size - 1]
    accounts = find_users(colleague.name for colleague in colleagues)
    batch = create_batch(study=study, annotators=[*accounts, visitors[Role.ANNOTATOR]], actor=None)
    work_until_done(JobKind.CLIP, batch.id)
    # In so short a batch, the usual rate would leave most of them with no gold score.
    usual_rate = study.gold_rate
    set_quality(study=study, pass_mark=study.pass_mark, gold_rate=100, actor=None)
    for colleague, account in zip(colleagues, accounts, strict=True):
        label_batch(colleague, account, takes, rng)
    set_quality(study=study, pass_mark=study.pass_mark, gold_rate=usual_rate, actor=None)


def write_votes(path: Path, takes: dict[Rollout, Take], panel_size: int, rng: random.Random) -> None:
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["model", "scene_id", "repeat_index", "annotator", "answer"])
        for rollout, take in takes.items():
            for annotator in rng.sample(ANNOTATORS, panel_size):
                slot = [rollout.run.name, rollout.scene.name, rollout.repeat_index]
                writer.writerow([*slot, annotator.name, annotator.answer(take, rng)])


def label_batch(
    annotator: SimulatedAnnotator, account: User, takes: dict[Rollout, Take], rng: random.Random
) -> None:
    by_id = {rollout.id: take for rollout, take in takes.items()}
    # Dated as if they had taken their time, or the board would show thousands of votes an hour.
    clock = timezone.now() - timedelta(minutes=rng.uniform(6, 30))
    while tasks := next_tasks(annotator=account, count=MOST_TASKS):
        for task in tasks:
            answer, milliseconds = annotator.answer(by_id[task.rollout_id], rng), annotator.milliseconds(rng)
            cast_vote(annotator=account, task_id=task.public_id, answer=answer, milliseconds=milliseconds)
            clock += timedelta(milliseconds=milliseconds)
            Task.objects.filter(public_id=task.public_id).update(answered_at=clock)
