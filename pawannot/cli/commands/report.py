from pathlib import Path

import click

from pawannot.cli.home import open_home
from pawannot.cli.options import (
    OUTPUT_FOLDER,
    benchmark_option,
    judge_option,
    seed_option,
    study_option,
    tell,
)


@click.command("report")
@click.option("--output", type=OUTPUT_FOLDER, required=True, metavar="DIR", help="Made if it is not there.")
@benchmark_option
@study_option
@judge_option
@seed_option
def command(output: Path, benchmark: str | None, study: str | None, judge: str | None, seed: int) -> None:
    """Write report.html, report.json, tables and figures.

    It gives what there is: scores with no study, panels and alpha with no judge.
    """
    open_home()
    from evaluation.exhibits.summary import summary_lines
    from pawannot.reports.choices import choose
    from pawannot.reports.exports import write_files
    from pawannot.reports.results import Results

    results = Results(choose(benchmark, study, judge), seed)
    written = write_files(results, output)
    click.echo("\n".join(summary_lines(results.report)))
    tell(f"Wrote {len(written)} files. Start with {output / 'report.html'}")
