"""`python -m benchmarks.scale`: our own times on a tiny study, on the paper's and on ten times that."""

import sys
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import click
import psycopg

from benchmarks.synthetic import PAPER_VIDEOS, synthetic_study
from benchmarks.table import figure, hardware, markdown
from benchmarks.tools.pawannot import Pawannot
from benchmarks.tour import Tour
from benchmarks.workspace import workspace_option

SIZES = {"tiny": 500, "paper": PAPER_VIDEOS, "tenfold": 10 * PAPER_VIDEOS}


@contextmanager
def empty_installation(workspace: Path, postgres: str) -> Iterator[Pawannot]:
    with tempfile.TemporaryDirectory(dir=workspace) as folder:
        if not postgres:
            with Pawannot(workspace, Path(folder)) as pawannot:
                yield pawannot
            return
        name = f"pawannot_scale_{uuid.uuid4().hex}"
        with psycopg.connect(postgres, autocommit=True) as server:
            server.execute(f"CREATE DATABASE {name}")
            try:
                url = urlsplit(postgres)._replace(path=f"/{name}").geturl()
                with Pawannot(workspace, Path(folder), url) as pawannot:
                    yield pawannot
            finally:
                server.execute(f"DROP DATABASE {name} WITH (FORCE)")


def take_tour(workspace: Path, size: str, seed: int, postgres: str) -> Tour:
    print(f"The {size} study: {SIZES[size]:,} videos", file=sys.stderr)
    with empty_installation(workspace, postgres) as pawannot:
        tour = Tour(pawannot, synthetic_study(workspace, SIZES[size], seed))
        tour.study_commands()
        with empty_installation(workspace, postgres) as other:
            tour.record("pawannot restore", other.run("restore", pawannot.folder / "backup").seconds)
        # Filling two million seats would take longer than all the rest.
        tour.label(nearly_finished=size != "tenfold")
        tour.pages_and_endpoints()
        tour.video_commands()
    return tour


def time_table(tours: dict[str, Tour], names: list[str]) -> str:
    rows = [
        [name, *(figure(tour.seconds[name], "s") if name in tour.seconds else "" for tour in tours.values())]
        for name in names
    ]
    return markdown(["Operation", *tours], rows)


def labelling_table(tours: dict[str, Tour]) -> str:
    costs = {
        f"{size}, {state}": cost for size, tour in tours.items() for state, cost in tour.labelling.items()
    }
    base = costs.get("paper, fresh") or next(iter(costs.values()))
    rows = [
        [
            study,
            *(
                f"{figure(1000 * own, 'ms')} ({own / usual:.2f}x)"
                for own, usual in zip(cost, base, strict=True)
            ),
        ]
        for study, cost in costs.items()
    ]
    return markdown(["Study", "Claim", "Vote"], rows)


@click.command()
@click.argument("sizes", nargs=-1, type=click.Choice(list(SIZES)))
@click.option("--seed", type=int, default=0, show_default=True, help="Of the synthetic studies.")
@click.option(
    "--postgres", metavar="URL", default="", help="A server to make databases on.  [default: SQLite]"
)
@workspace_option
def command(sizes: tuple[str, ...], seed: int, postgres: str, workspace: Path) -> None:
    """Time the commands, pages and endpoints. With no sizes, on all three."""
    workspace.mkdir(parents=True, exist_ok=True)
    machine = hardware()
    tours = {size: take_tour(workspace, size, seed, postgres) for size in SIZES if size in (sizes or SIZES)}
    *_, largest = tours.values()
    slowest = sorted(largest.seconds, key=largest.seconds.__getitem__, reverse=True)
    untimed = {name: why for tour in tours.values() for name, why in tour.not_timed.items()}
    sections = {
        "Every operation, once (of claims and votes, the slowest)": time_table(tours, list(largest.seconds)),
        "Not timed": markdown(["Operation", "Why"], list(untimed.items())),
        "The ten slowest": time_table(tours, slowest[:10]),
        "A claim and a vote, median": labelling_table(tours),
    }
    for title, table in sections.items():
        click.echo(f"## {title}\n\n{table}\n")
    click.echo(f"{'PostgreSQL' if postgres else 'SQLite'}, seed {seed}. {machine}")


if __name__ == "__main__":
    command()
