import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from evaluation.problems import Refusal
from pawannot.cli.futures_options import futures_options
from pawannot.cli.home import open_home
from pawannot.cli.options import OUTPUT_FILE, OUTPUT_FOLDER, comma_separated, seed_option, study_option
from pawannot.cli.sources import open_source, scenes_option, source_option

if TYPE_CHECKING:
    from evaluation.formats.plans import PlanLine

output_option = click.option("--output", type=OUTPUT_FILE, required=True, help="The plan, as JSON Lines.")


@click.group("plan")
def command() -> None:
    """Plan an experiment's prompts or training sets."""


@command.command()
@output_option
@click.option("--seed", type=int, hidden=True, expose_value=False)
@scenes_option
@source_option
def base(output: Path, scenes: str, benchmark: str | None) -> None:
    """Each scene's own prompt, K times."""
    from evaluation.planning.plans import base_plan

    save(output, base_plan(open_source(benchmark).narrowed(scenes)))


@command.command()
@output_option
@seed_option
@scenes_option
@source_option
def oracle(output: Path, seed: int, scenes: str, benchmark: str | None) -> None:
    """Prompts that name outcomes, in the reference's proportions. Needs no VLM."""
    from evaluation.planning.plans import oracle_plan

    save(output, oracle_plan(open_source(benchmark).narrowed(scenes), seed))


@command.command()
@output_option
@futures_options("pe-choices")
def pe(output: Path, **options: Any) -> None:
    """Prompts in which a VLM chooses each future. Its choices are scored as a run of their own.

    Its replies are kept in the folder OUTPUT.choices, so running the command again resumes.
    """
    from evaluation.planning.futures import pe_plan
    from evaluation.planning.questions import PE_CHOICE
    from pawannot.cli.futures import sample_and_score

    if rows := sample_and_score(PE_CHOICE, output.with_name(f"{output.name}.choices"), **options):
        save(output, pe_plan(rows))


@command.command()
@click.option("--outcome", metavar="LABEL", required=True, help="The outcome whose share varies.")
@click.option("--size", type=click.IntRange(1, 10**6), required=True, help="Clips in each set.")
@click.option("--output", type=OUTPUT_FOLDER, required=True, help="Gets share-000/, share-020/ and so on.")
@click.option("--shares", default="0,20,50,80,100", show_default=True, metavar="A,B", help="In percent.")
@click.option(
    "--scenes", default="", metavar="A,B", help="Take clips from these.  [default: all with the outcome]"
)
@study_option
@seed_option
def mixture(
    outcome: str, size: int, output: Path, shares: str, scenes: str, study: str | None, seed: int
) -> None:
    """Equal-sized training sets for a LoRA trainer. Only decisive labels are used."""
    listed = comma_separated(shares.replace("%", ""))
    if not listed or not all(re.fullmatch("100|[0-9]{1,2}", share) for share in listed):
        raise Refusal("--shares takes whole percentages from 0 to 100, such as 0,20,50,80,100.")
    open_home()
    from evaluation.planning.mixtures import mix, set_name, write_sets
    from pawannot.annotation.models import Study
    from pawannot.catalog import media
    from pawannot.lookup import named
    from pawannot.reports.decisive_clips import decisive_clips

    labelled = named(Study.objects.all(), study)
    clips = decisive_clips(labelled, outcome, comma_separated(scenes))
    sets = mix(clips, outcome, sorted({int(share) for share in listed}), size, seed)
    write_sets(sets, output, media.local_file, labelled.benchmark.notice)
    for share, chosen in sets.items():
        hits = sum(clip.label == outcome for clip in chosen)
        click.echo(
            f"{output / set_name(share)}: {hits:,} of {size:,} clips are {outcome} ({hits / size:.1%})"
        )


def save(output: Path, lines: "list[PlanLine]") -> None:
    from evaluation.formats.plans import write_plan
    from evaluation.phrases import counted

    write_plan(output, lines)
    scenes, targets = len({line.scene_id for line in lines}), sum(line.target is not None for line in lines)
    aimed = f", {targets:,} with a target" if targets else ""
    click.echo(f"Wrote {output}: {counted(len(lines), 'rollout')} of {counted(scenes, 'scene')}{aimed}.")
