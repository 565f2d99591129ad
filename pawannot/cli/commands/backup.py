"""`pawannot backup`"""

from pathlib import Path

import click

from evaluation.problems import Refusal
from pawannot.cli.home import open_home
from pawannot.cli.options import OUTPUT_FILE


@click.command("backup")
@click.argument("path", metavar="FILE", type=OUTPUT_FILE)
def command(path: Path) -> None:
    """Save the database and the media in one file. The server can keep running."""
    open_home()
    from evaluation.phrases import counted, listed
    from pawannot.backup.save import save_backup
    from pawannot.cli.progress_bar import progress_bar

    with progress_bar("Saving media") as progress:
        contents, lost = save_backup(path=path, progress=progress)
    click.echo(
        f"Saved {counted(contents.rows, 'row')} and {counted(contents.media_files, 'media file')} in {path}."
    )
    if lost:
        raise Refusal(
            f"The backup lacks {counted(len(lost), 'media file')} that the storage has lost: "
            f"{listed(lost, most=5)}. Check PAWANNOT_STORAGE_URL and the media folder."
        )
