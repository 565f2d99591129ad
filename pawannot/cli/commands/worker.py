import click

from evaluation.problems import Refusal
from pawannot.cli.home import open_home
from pawannot.cli.options import tell


@click.command("worker")
def command() -> None:
    """Run a Celery worker. It prepares clips, imports and judges."""
    open_home()
    from django.conf import settings

    if not settings.BROKER_URL:
        raise Refusal(
            "Set PAWANNOT_BROKER_URL to redis://... Without it, `pawannot serve` does the work itself."
        )
    from pawannot.jobs.celery import run_worker

    tell("Waiting for jobs (Ctrl-C stops)")
    run_worker()
