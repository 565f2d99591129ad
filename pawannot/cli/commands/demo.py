import os
from typing import Any

import click

from pawannot.cli.home import open_home
from pawannot.cli.vlm_options import endpoint_from, endpoint_options


@click.command("demo")
@click.option("--host", default="127.0.0.1", show_default=True, help="Whoever reaches it can be its admin.")
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
@click.option("--fresh", is_flag=True, help="Build it again, dropping your votes and changes.")
@click.option(
    "--rollouts",
    type=click.IntRange(2, 100),
    metavar="K",
    help="Videos of each scene by each run, when it is built.  [default: 20]",
)
@endpoint_options
def command(host: str, port: int, fresh: bool, rollouts: int | None, **vlm: Any) -> None:
    """Take a tour, on a simulated study. It needs no key, GPU or download.

    It lives in ./pawannot-demo, apart from your own data. With the --vlm flags, a real VLM judges it.
    """
    from pawannot.demo.home import claimed_home

    endpoint = endpoint_from(**vlm)
    with claimed_home(fresh) as built:
        # Set outright: left over from a real installation, it would open that one to everybody.
        os.environ["DJANGO_SETTINGS_MODULE"] = "pawannot.demo.settings"
        open_home()
        from pawannot.cli.demo import run_demo

        run_demo(host=host, port=port, built=built, rollouts=rollouts, real=endpoint)
