"""`pawannot export`"""

import sys
from collections.abc import Iterable

import click

from pawannot.cli.home import open_home
from pawannot.cli.options import benchmark_option, judge_option, study_option


@click.group("export")
def command() -> None:
    """Write votes or verdicts to standard output. `import` reads them again."""


@command.command()
@study_option
@click.option("--pseudonyms", is_flag=True, help="Leave out the annotators' real names.")
def votes(study: str | None, pseudonyms: bool) -> None:
    """votes.csv: the latest revision of every counted vote."""
    open_home()
    from pawannot.annotation.export_votes import vote_lines
    from pawannot.annotation.models import Study
    from pawannot.lookup import named

    write(vote_lines(named(Study.objects.all(), study), real_names=not pseudonyms))


@command.command()
@judge_option
@benchmark_option
def rows(judge: str | None, benchmark: str | None) -> None:
    """rows.jsonl: a judge's verdicts, in the released format."""
    open_home()
    from pawannot.catalog.models import Benchmark
    from pawannot.judging.export_rows import row_lines
    from pawannot.judging.models import Judge
    from pawannot.lookup import named

    write(row_lines(named(Judge.objects.all(), judge), named(Benchmark.objects.all(), benchmark)))


def write(blocks: Iterable[str]) -> None:
    """As UTF-8 with plain line ends, whatever the terminal's own are."""
    sys.stdout.buffer.writelines(block.encode() for block in blocks)
    sys.stdout.buffer.flush()
