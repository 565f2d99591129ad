import click

from pawannot.cli.home import open_home
from pawannot.cli.options import benchmark_option, comma_separated, seed_option


@click.group("study")
def command() -> None:
    """Choose the videos that people will label."""


@command.command()
@click.argument("name")
@benchmark_option
@click.option("--per-scene", type=int, metavar="N", help="Sample N videos a scene, balanced over runs.")
@click.option("--cells", type=int, metavar="N", help="Sample N whole cells.")
@click.option("--runs", default="", metavar="A,B", help="Take videos from these runs only.")
@click.option("--panel", type=int, default=7, show_default=True, help="Votes a video.")
@click.option("--min-votes", type=int, help="Votes that a decisive label needs.  [default: 3 of 7]")
@seed_option
def create(
    name: str,
    benchmark: str | None,
    per_scene: int | None,
    cells: int | None,
    runs: str,
    panel: int,
    min_votes: int | None,
    seed: int,
) -> None:
    """Create a study of all videos, or of a sample."""
    open_home()
    from pawannot.annotation.studies import create_study
    from pawannot.catalog.models import Benchmark
    from pawannot.lookup import named

    study = create_study(
        name=name,
        benchmark=named(Benchmark.objects.all(), benchmark),
        per_scene=per_scene,
        cells=cells,
        runs=comma_separated(runs),
        panel_size=panel,
        min_votes=min_votes,
        seed=seed,
        actor=None,
    )
    videos = study.panels.count()
    click.echo(f"Created the study {name}: {videos:,} videos, which need {videos * panel:,} votes.")
