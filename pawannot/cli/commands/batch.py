import click

from pawannot.cli.home import open_home
from pawannot.cli.options import comma_separated, study_option, tell


@click.group("batch")
def command() -> None:
    """Assign a study's videos to annotators."""


@command.command()
@study_option
@click.option("--annotators", required=True, metavar="A,B,...", help="The members' names.")
@click.option("--size", type=int, metavar="N", help="Videos in the batch.  [default: all that are in none]")
def create(study: str | None, annotators: str, size: int | None) -> None:
    """Open a batch and prepare its clips."""
    open_home()
    from pawannot.accounts.users import find_users
    from pawannot.annotation.batches import create_batch
    from pawannot.annotation.models import Study
    from pawannot.jobs.models import JobKind
    from pawannot.jobs.queue import pending
    from pawannot.jobs.worker import work_until_done
    from pawannot.lookup import named

    members = find_users(comma_separated(annotators))
    batch = create_batch(study=named(Study.objects.all(), study), annotators=members, size=size, actor=None)
    if clips := pending(JobKind.CLIP, batch.id).count():
        tell(f"Preparing {clips:,} clips. Labelling can start meanwhile.")
    work_until_done(JobKind.CLIP, batch.id)
    for panel in batch.panels.exclude(parked_because="").select_related("rollout__run", "rollout__scene"):
        tell(f"Parked {panel.rollout}. {panel.parked_because}")
    if len(members) < batch.study.panel_size:
        tell(
            f"Warning: a panel needs {batch.study.panel_size} different annotators and this batch has "
            f"{len(members)}. Add members in the console, or it cannot finish."
        )
    click.echo(f"Opened {batch}: {batch.size:,} videos, {len(members)} annotators.")
