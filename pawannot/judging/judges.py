"""Defining a judge. Only the command line does: a page that could would send any variable anywhere."""

from django.db import transaction

from evaluation.formats.values import checked_name
from evaluation.paweval.settings import JudgeSettings, differences
from evaluation.problems import Conflict, Refusal
from evaluation.vlm import Endpoint
from pawannot.accounts import audit
from pawannot.accounts.models import User
from pawannot.jobs.models import JobKind
from pawannot.jobs.queue import pending
from pawannot.judging.models import Judge

# Not an error, but shown in its place for as long as no process takes the jobs.
WAITING_FOR_KEY = "waiting_for_key"


def default_name(settings: JudgeSettings) -> str:
    """The judge that already has these settings, so that nothing is paid for twice, or else the model's."""
    same = Judge.objects.filter(**settings.identity).order_by("id").first()
    return same.name if same else settings.endpoint.model


def configure_judge(*, name: str, settings: JudgeSettings, actor: User | None = None) -> Judge:
    """Make the judge, or change it. What can change a verdict is frozen once the judge has given one."""
    endpoint, prompts = settings.endpoint, settings.prompts
    fields = {
        **settings.identity,
        "api_key_env": endpoint.api_key_env,
        "readout_prompt": prompts.readout,
        "audit_prompt": prompts.audit,
        "max_tokens": settings.max_tokens,
        "audit": settings.audit,
        "concurrency": settings.concurrency,
        "timeout": settings.timeout,
    }
    with transaction.atomic():
        judge, created = Judge.objects.select_for_update().get_or_create(
            name=checked_name(name, "the judge's name")
        )
        if not created:
            check_change(judge, settings)
        fields["needs_key"] = needs_key(judge, endpoint)
        if any(getattr(judge, field) != value for field, value in fields.items()):
            Judge.objects.filter(id=judge.id).update(**fields)
            audit.record(actor, f"Set up the judge {judge.name}: {endpoint.model} at {endpoint.base_url}")
            judge.refresh_from_db()
    return judge


def check_change(judge: Judge, settings: JudgeSettings) -> None:
    advice = "To keep both, give the new one another name (--judge)."
    if not judge.base_url:
        raise Conflict(f"The judge {judge.name} holds imported verdicts. {advice}")
    changes = differences(judge.as_settings().identity, settings.identity)
    if changes and (
        judge.verdicts.filter(failure_code="").exists() or pending(JobKind.VERDICT, judge.id).exists()
    ):
        raise Conflict(f"The judge {judge.name} is in use with other settings: {changes}. {advice}")


def stored_settings(judge: Judge) -> JudgeSettings:
    if not judge.base_url:
        raise Refusal(f"The judge {judge.name} holds imported verdicts, and has no endpoint to ask.")
    return judge.as_settings()


def needs_key(judge: Judge, endpoint: Endpoint) -> bool:
    """A shell that lacks the key does not show that the endpoint has stopped asking for it."""
    same_account = (judge.base_url, judge.api_key_env) == (endpoint.base_url, endpoint.api_key_env)
    return endpoint.needs_key or (same_account and judge.needs_key)


def lacks_key(judge: Judge) -> bool:
    """In this process's environment."""
    return judge.needs_key and not judge.as_settings().endpoint.key()


def forget_if_unused(*, judge: Judge, actor: User | None = None) -> None:
    """So that a mistyped model does not stay on as a second judge to choose from."""
    with transaction.atomic():
        if not judge.verdicts.exists() and Judge.objects.filter(id=judge.id).delete()[0]:
            audit.record(actor, f"Removed the judge {judge.name}, whose model does not exist")
