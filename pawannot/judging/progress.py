"""How far a judge has come, whichever processes do its work."""

from dataclasses import dataclass
from typing import Literal

from django.db.models import Count
from django.utils import timezone

from pawannot.jobs.models import JobKind
from pawannot.jobs.queue import is_free, pending
from pawannot.judging.judges import WAITING_FOR_KEY
from pawannot.judging.models import Judge

State = Literal["idle", "queued", "running", "waiting_for_key", "stopped"]


@dataclass(frozen=True)
class JudgeProgress:
    state: State
    # Why it has stopped, or what it waits for.
    message: str
    # Over all of its runs: rollouts with an answer, those without by failure code, and tokens paid for.
    judged: int
    failures: dict[str, int]
    tokens: int
    # The latest run.
    queued: int
    run_total: int
    run_done: int
    per_second: float | None

    @property
    def failed(self) -> int:
        return sum(self.failures.values())

    @property
    def seconds_left(self) -> float | None:
        return self.queued / self.per_second if self.per_second else None


def judge_progress(judge: Judge) -> JudgeProgress:
    judge = Judge.objects.get(id=judge.id)
    jobs = pending(JobKind.VERDICT, judge.id).aggregate(
        queued=Count("id"), free=Count("id", filter=is_free())
    )
    counts = dict(judge.verdicts.values_list("failure_code").annotate(Count("id")).order_by("failure_code"))
    state, message = state_of(judge, **jobs)
    seconds = (timezone.now() - judge.run_started_at).total_seconds() if judge.run_started_at else 0
    return JudgeProgress(
        state,
        message,
        judged=counts.pop("", 0),
        failures=counts,
        tokens=judge.tokens,
        queued=jobs["queued"],
        run_total=judge.run_total,
        run_done=judge.run_done,
        per_second=judge.run_done / seconds
        if state == "running" and judge.run_done and seconds > 0
        else None,
    )


def state_of(judge: Judge, queued: int, free: int) -> tuple[State, str]:
    if not queued:
        return ("stopped", judge.error) if judge.error else ("idle", "")
    if free < queued:
        return "running", ""
    if judge.error_code == WAITING_FOR_KEY:
        advice = "Restart the server or a worker with it, or run `pawannot judge` where it is set."
        return "waiting_for_key", f"No worker has {judge.api_key_env} in its environment. {advice}"
    return "queued", ""
