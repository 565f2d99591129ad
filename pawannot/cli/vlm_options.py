"""The flags of the commands that call a VLM."""

import os
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import click

from evaluation.paweval.prompts import read_prompt
from evaluation.paweval.settings import JudgeSettings
from evaluation.problems import Refusal
from evaluation.vlm import endpoint as defaults
from evaluation.vlm.endpoint import Endpoint
from pawannot.cli.options import EXISTING_FILE

Command = TypeVar("Command", bound=Callable[..., Any])

CONCURRENCY = click.IntRange(1, 256)
CONCURRENCY_HELP = "The most calls in flight. Fewer are used while the endpoint is busy."

concurrency_option = click.option(
    "--concurrency",
    metavar="N",
    type=CONCURRENCY,
    default=defaults.DEFAULT_CONCURRENCY,
    show_default=True,
    help=CONCURRENCY_HELP,
)


def variable_name(_context: click.Context, _option: click.Parameter, name: str | None) -> str | None:
    """Does not repeat what it refuses, which is likely to be the key."""
    if name and name not in os.environ and not re.fullmatch(r"[A-Z_][A-Z0-9_]*", name):
        raise click.BadParameter(
            "it takes the name of an environment variable that is set, not the key itself."
        )
    return name


def together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


endpoint_options = together(
    click.option(
        "--vlm-base-url", metavar="URL", help="An OpenAI-compatible endpoint, mostly ending in /v1."
    ),
    click.option("--vlm-model", metavar="NAME", help="The model, as the endpoint names it."),
    click.option(
        "--vlm-api-key-env",
        metavar="VAR",
        callback=variable_name,
        help=f"The environment variable that holds the key.  [default: {defaults.DEFAULT_KEY_VARIABLE}]",
    ),
)

# These default to None, so that a stored judge keeps what the command line leaves out.
judge_options = together(
    endpoint_options,
    click.option(
        "--concurrency",
        metavar="N",
        type=CONCURRENCY,
        help=f"{CONCURRENCY_HELP}  [default: {defaults.DEFAULT_CONCURRENCY}]",
    ),
    click.option(
        "--audit/--no-audit", default=None, help="The second call, on trustworthiness.  [default: audit]"
    ),
    click.option("--readout-prompt", type=EXISTING_FILE, help="Your own prompt for the outcome."),
    click.option("--audit-prompt", type=EXISTING_FILE, help="Your own prompt for the audit."),
    click.option(
        "--max-tokens",
        metavar="N",
        type=click.IntRange(1, 10**6),
        help=f"For one reply.  [default: {defaults.DEFAULT_MAX_TOKENS}]",
    ),
    click.option(
        "--timeout",
        metavar="SECONDS",
        type=click.IntRange(1, 86_400),
        help=f"For one call.  [default: {defaults.DEFAULT_TIMEOUT:g}]",
    ),
    click.option(
        "--limit",
        metavar="N",
        type=click.IntRange(1, 10**9),
        help="Judge only this many videos, to try it out.",
    ),
    click.option("--dry-run", is_flag=True, help="Count the calls and images, and send nothing."),
)


def endpoint_from(
    vlm_base_url: str | None, vlm_model: str | None, vlm_api_key_env: str | None
) -> Endpoint | None:
    if vlm_base_url is None and vlm_model is None:
        return None
    if vlm_base_url is None or vlm_model is None:
        raise Refusal("Give --vlm-base-url and --vlm-model together.")
    return Endpoint(
        vlm_base_url, vlm_model, defaults.DEFAULT_KEY_VARIABLE if vlm_api_key_env is None else vlm_api_key_env
    )


def with_flags(
    settings: JudgeSettings, readout_prompt: Path | None, audit_prompt: Path | None, **flags: Any
) -> JudgeSettings:
    """The settings, changed by whichever of the other `judge_options` were given."""
    files = {"readout": readout_prompt, "audit": audit_prompt}
    prompts = replace(settings.prompts, **{call: read_prompt(path) for call, path in files.items() if path})
    return replace(
        settings, prompts=prompts, **{name: value for name, value in flags.items() if value is not None}
    )
