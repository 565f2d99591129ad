"""Starting, doing and stopping a judge's run, as one job a rollout."""

import logging

from django.db import transaction
from django.utils import timezone

from evaluation.phrases import counted
from evaluation.problems import Conflict, Refusal
from evaluation.vlm.failures import Stopped
from pawannot.accounts import audit
from pawannot.accounts.models import User
from pawannot.catalog.models import Benchmark
from pawannot.jobs.models import JobKind
from pawannot.jobs.queue import Shift, enqueue, pending, stopping
from pawannot.jobs.worker import POLL_SECONDS
from pawannot.judging.judges import WAITING_FOR_KEY, lacks_key, stored_settings
from pawannot.judging.models import Judge
from pawannot.judging.selection import rollouts_to_judge
from pawannot.judging.shift import JudgingShift

logger = logging.getLogger(__name__)

# Each process has its own key, so another may fare better.
KEY_FAULTS = ("key_refused", "no_credit")
POLLS_FOR_OTHERS = 4


def start_judging(
    *,
    judge: Judge,
    benchmark: Benchmark,
    study_id: int | None = None,
    limit: int | None = None,
    actor: User | None = None,
) -> int:
    """Queue what the judge has still to see, and return how many rollouts that is."""
    with transaction.atomic():
        judge = Judge.objects.select_for_update().get(id=judge.id)
        stored_settings(judge)
        chosen = list(rollouts_to_judge(judge, benchmark, study_id).values_list("id", flat=True)[:limit])
        queued = set(pending(JobKind.VERDICT, judge.id).values_list("subject", flat=True))
        if (limit or study_id) and (others := queued - set(chosen)):
            raise Conflict(
                f"The judge {judge.name} has {counted(len(others), 'other video')} queued. Let that run end, "
                "or stop it first (`pawannot judge --stop`)."
            )
        enqueue(JobKind.VERDICT, judge.id, chosen)
        Judge.objects.filter(id=judge.id).update(
            run_study_id=study_id,
            run_started_at=timezone.now(),
            run_total=len(queued.union(chosen)),
            run_done=0,
            run_failed=0,
            error_code="",
            error="",
        )
        if chosen:
            audit.record(actor, f"Started the judge {judge.name} on {counted(len(chosen), 'video')}")
    return len(chosen)


def stop_judging(*, judge: Judge, actor: User | None = None, reason: Stopped | None = None) -> int:
    """Drop the queued jobs, and return how many. Replies that are on their way are still saved."""
    with transaction.atomic():
        code, error = (reason.code, str(reason)) if reason else ("", "")
        Judge.objects.filter(id=judge.id).update(error_code=code, error=error)
        dropped, _ = pending(JobKind.VERDICT, judge.id).delete()
        if dropped:
            audit.record(
                actor,
                f"Stopped the judge {judge.name} with {counted(dropped, 'video')} to go. {error}".strip(),
            )
    return dropped


def judge_rollouts(shift: Shift) -> None:
    """The handler of verdict jobs."""
    judge = Judge.objects.filter(id=shift.group).first()
    if judge is None:
        pending(JobKind.VERDICT, shift.group).delete()
    elif lacks_key(judge):
        # The command that queued them, or another worker, may well have the key.
        if not judge.error_code:
            Judge.objects.filter(id=judge.id, error_code="").update(error_code=WAITING_FOR_KEY)
    else:
        try:
            JudgingShift(judge, shift).run()
        except Refusal as error:
            reason = error if isinstance(error, Stopped) else Stopped("refused", str(error))
            logger.info("The judge %s cannot go on in this process: %s", judge.name, reason)
            if not (reason.code in KEY_FAULTS and others_finish(shift)):
                stop_judging(judge=judge, reason=reason)


def others_finish(shift: Shift) -> bool:
    """Hand the jobs back and watch. A server with a stale key must not stop a command with a good one."""
    jobs = pending(JobKind.VERDICT, shift.group)
    jobs.filter(token=shift.token).update(token=None, lease_until=None)
    unattended = 0
    while jobs.exists() and not stopping.wait(POLL_SECONDS):
        unattended = 0 if jobs.filter(lease_until__gte=timezone.now()).exists() else unattended + 1
        if unattended >= POLLS_FOR_OTHERS:
            return not jobs.exists()
    return True
