"""The flags that `sample-futures` and `plan pe` share."""

from collections.abc import Callable
from typing import Any

import click

from evaluation.vlm.endpoint import DEFAULT_MAX_TOKENS, DEFAULT_TIMEOUT
from pawannot.cli.options import EXISTING_FOLDER, SEED
from pawannot.cli.sources import scenes_option, source_option
from pawannot.cli.vlm_options import concurrency_option, endpoint_options, together


def futures_options(condition: str) -> Callable[[Any], Any]:
    return together(
        endpoint_options,
        concurrency_option,
        click.option(
            "--max-tokens",
            type=click.IntRange(1, 10**6),
            default=DEFAULT_MAX_TOKENS,
            show_default=True,
            help="For one reply.",
        ),
        click.option(
            "--timeout",
            type=click.IntRange(1, 86_400),
            default=int(DEFAULT_TIMEOUT),
            show_default=True,
            help="Seconds for one call.",
        ),
        click.option(
            "--judge",
            metavar="NAME",
            help="Maps the replies to outcomes.  [default: the only one, or with none the VLM itself]",
        ),
        click.option(
            "--model", metavar="NAME", help="The run is MODEL+CONDITION.  [default: the VLM's name]"
        ),
        click.option("--condition", metavar="NAME", default=condition, show_default=True),
        click.option(
            "--seed", type=SEED, default=0, show_default=True, help="Another seed asks the VLM afresh."
        ),
        click.option("--dry-run", is_flag=True, help="Count the calls, and send nothing."),
        scenes_option,
        source_option,
        click.option("--rubrics", type=EXISTING_FOLDER, help="For a package folder: holds outcome/."),
    )
