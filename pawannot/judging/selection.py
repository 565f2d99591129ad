"""Which rollouts a judge has still to see."""

from concurrent.futures import ThreadPoolExecutor

from django.db.models import Exists, OuterRef, QuerySet

from evaluation.paweval.estimate import Estimate, estimate, images_per_call
from pawannot.catalog import media
from pawannot.catalog.models import Benchmark, Rollout
from pawannot.judging.models import Judge, Verdict


def rollouts_to_judge(judge: Judge, benchmark: Benchmark, study_id: int | None = None) -> QuerySet[Rollout]:
    """Those with a video and no answer yet, or no audit. Also for a judge that is not saved."""
    rollouts = Rollout.objects.filter(run__benchmark=benchmark, video__isnull=False)
    if study_id is not None:
        rollouts = rollouts.filter(panels__study_id=study_id)
    verdict = Verdict.objects.filter(judge_id=judge.id or 0, rollout=OuterRef("id"))
    complete = verdict.exclude(trust="") if judge.audit else verdict.filter(failure_code="")
    # Retries come last, and scenes take turns, so that a short trial sees all of them.
    return (
        rollouts.filter(~Exists(complete))
        .alias(tried=Exists(verdict))
        .order_by("tried", "run_id", "repeat_index", "scene__position")
    )


def estimate_run(judge: Judge, benchmark: Benchmark, study_id: int | None, limit: int | None) -> Estimate:
    answered = set(
        Verdict.objects.filter(judge_id=judge.id or 0, failure_code="").values_list("rollout_id", flat=True)
    )
    chosen = list(rollouts_to_judge(judge, benchmark, study_id).values_list("id", "video__original")[:limit])

    def images(name: str) -> int | None:
        with media.local_file(name) as path:
            return images_per_call(path)

    names = list({name for _, name in chosen})
    with ThreadPoolExecutor() as threads:
        per_call = dict(zip(names, threads.map(images, names), strict=True))
    return estimate(((per_call[name], rollout_id in answered) for rollout_id, name in chosen), judge.audit)
