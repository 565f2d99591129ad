"""The folder that keeps what is slow to make: the peers and the synthetic studies."""

from pathlib import Path

import click

workspace_option = click.option(
    "--workspace",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    default=".cache/bench",
    show_default=True,
    help="Where the peers and the synthetic studies are kept.",
)
