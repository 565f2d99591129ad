"""What `pawannot judge` does with its flags."""

from dataclasses import replace
from typing import Any

import click
from django.conf import settings as django_settings
from django.db import connection

from evaluation.formats.slots import slot_name
from evaluation.paweval.settings import JudgeSettings
from evaluation.paweval.tally import Tally
from evaluation.phrases import counted
from evaluation.problems import Refusal
from pawannot.annotation.models import Study
from pawannot.catalog.models import Benchmark
from pawannot.cli.options import tell
from pawannot.cli.progress import INTERRUPTED, showing, tell_failures
from pawannot.cli.vlm_options import endpoint_from, with_flags
from pawannot.jobs.models import JobKind
from pawannot.jobs.worker import work_until_done
from pawannot.judging import judges
from pawannot.judging.models import Judge
from pawannot.judging.progress import judge_progress
from pawannot.judging.selection import estimate_run
from pawannot.judging.work import start_judging, stop_judging
from pawannot.lookup import named


def judge_videos(
    *,
    name: str | None,
    benchmark: str | None,
    study: str | None,
    all_videos: bool,
    limit: int | None,
    dry_run: bool,
    define_only: bool,
    stop: bool,
    **flags: Any,
) -> None:
    resumed = flags["vlm_base_url"] is None
    name, settings = chosen_settings(name, **flags)
    if stop:
        dropped = stop_judging(judge=named(Judge.objects.all(), name))
        click.echo(f"Stopped the judge {name}, with {counted(dropped, 'video')} to go.")
        return
    if define_only and not dry_run:
        judges.configure_judge(name=name, settings=settings)
        click.echo(f"The judge {name} is ready to start, from the console or by `pawannot judge`.")
        return
    judge = Judge.objects.filter(name=name).first() or Judge(name=name)
    scope = chosen_scope(benchmark, study, judge.run_study_id if resumed and not all_videos else None)
    if dry_run:
        if judge.id:
            judges.check_change(judge, settings)
        judge.audit = settings.audit
        click.echo(estimate_run(judge, *scope, limit))
        return
    if not django_settings.BROKER_URL:
        settings.endpoint.check_key(needed=judges.needs_key(judge, settings.endpoint))
    run(judges.configure_judge(name=name, settings=settings), *scope, limit)


def chosen_settings(
    name: str | None,
    vlm_base_url: str | None,
    vlm_model: str | None,
    vlm_api_key_env: str | None,
    **flags: Any,
) -> tuple[str, JudgeSettings]:
    """A command line that names an endpoint says everything. One that does not amends a stored judge."""
    if endpoint := endpoint_from(vlm_base_url, vlm_model, vlm_api_key_env):
        settings = with_flags(JudgeSettings(endpoint), **flags)
        return name or judges.default_name(settings), settings
    candidates = Judge.objects.all() if name else Judge.objects.exclude(base_url="")
    if not name and not candidates.exists():
        raise Refusal("There is no judge to resume. Name a VLM with --vlm-base-url and --vlm-model.")
    judge = named(candidates, name)
    settings = with_flags(judges.stored_settings(judge), **flags)
    if vlm_api_key_env is not None:
        settings = replace(settings, endpoint=replace(settings.endpoint, api_key_env=vlm_api_key_env))
    return judge.name, settings


def chosen_scope(
    benchmark: str | None, study: str | None, last_study_id: int | None
) -> tuple[Benchmark, int | None]:
    studies = Study.objects.filter(benchmark__name=benchmark) if benchmark else Study.objects.all()
    chosen = named(studies, study) if study else studies.filter(id=last_study_id or 0).first()
    if chosen is None:
        return named(Benchmark.objects.all(), benchmark), None
    if not study:
        tell(f"Keeping to the study {chosen.name}, as before. --all-videos judges the rest too.")
    return chosen.benchmark, chosen.id


def run(judge: Judge, benchmark: Benchmark, study_id: int | None, limit: int | None) -> None:
    def tally() -> Tally:
        now = Judge.objects.get(id=judge.id)
        # The thread that reports would otherwise leave its own connection open.
        connection.close()
        return Tally(now.run_total, now.run_done, now.run_failed, now.tokens - judge.tokens)

    queued = start_judging(judge=judge, benchmark=benchmark, study_id=study_id, limit=limit)
    if django_settings.BROKER_URL:
        click.echo(f"Queued {counted(queued, 'video')} for the workers, as the judge {judge.name}.")
        return
    try:
        with showing(tally):
            work_until_done(JobKind.VERDICT, judge.id)
    except BaseException as error:
        # Left queued, they would be paid for by the next `serve`, unasked.
        stop_judging(judge=judge)
        if isinstance(error, KeyboardInterrupt):
            raise Refusal(INTERRUPTED) from None
        raise
    conclude(Judge.objects.get(id=judge.id))


def conclude(judge: Judge) -> None:
    if judge.error:
        if judge.error_code == "unknown_model":
            judges.forget_if_unused(judge=judge)
        raise Refusal(judge.error)
    progress = judge_progress(judge)
    click.echo(f"The judge {judge.name} has {counted(progress.judged, 'verdict')}.")
    failed_audits = judge.verdicts.filter(failure_code="", trust="", provenance__has_key="audit")
    failures = {code: (count, example(judge, code)) for code, count in progress.failures.items()}
    tell_failures(failures, failed_audits.count())
    if judge.run_failed:
        raise Refusal(f"No verdict for {counted(judge.run_failed, 'video')}. Run the command again to retry.")
    if judge.run_done < judge.run_total:
        raise Refusal("The run was stopped from elsewhere before its end. Run the command again to resume.")


def example(judge: Judge, failure_code: str) -> str:
    columns = ("rollout__run__name", "rollout__scene__name", "rollout__repeat_index", "provenance")
    run, scene_id, index, provenance = judge.verdicts.filter(failure_code=failure_code).values_list(*columns)[
        0
    ]
    return f"{slot_name(run, scene_id, index)}. {(provenance or {}).get('error', '')}"
