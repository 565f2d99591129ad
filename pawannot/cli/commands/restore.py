"""`pawannot restore`"""

from pathlib import Path

import click

from pawannot.cli.home import open_home
from pawannot.cli.options import EXISTING_FILE


@click.command("restore")
@click.argument("path", metavar="FILE", type=EXISTING_FILE)
def command(path: Path) -> None:
    """Fill an empty home from a backup, on either database."""
    open_home()
    from evaluation.phrases import counted
    from pawannot.backup.restore import restore_backup
    from pawannot.cli.progress_bar import progress_bar

    with progress_bar("Restoring media") as progress:
        contents = restore_backup(path=path, progress=progress)
    what = f"{counted(contents.rows, 'row')} and {counted(contents.media_files, 'media file')}"
    click.echo(f"Restored {what}, as they were at {contents.created_at}.")
