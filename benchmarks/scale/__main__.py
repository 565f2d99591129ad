"""`python -m benchmarks.scale`: our own times on a tiny study, on the paper's and on ten times that."""

import sys
from collections.abc import Mapping
from pathlib import Path

import click

from benchmarks.scale.clip_tour import ClipTour
from benchmarks.scale.study_tour import StudyTour
from benchmarks.scale.tour import Tour
from benchmarks.synthetic import PAPER_VIDEOS, ROLLOUTS, SCENES, synthetic_study
from benchmarks.table import figure, hardware, markdown
from benchmarks.tools.installations import empty_installation
from benchmarks.workspace import workspace_option

SIZES = {"tiny": 500, "paper": PAPER_VIDEOS, "tenfold": 10 * PAPER_VIDEOS}
# Work on videos goes a run at a time, so the largest of these is one whole run of the paper.
CLIP_SCENES = {"tiny": 1, "paper": SCENES // 10, "tenfold": SCENES}


def tour_study(workspace: Path, size: str, seed: int, postgres: str) -> StudyTour:
    print(f"The {size} study: {SIZES[size]:,} videos", file=sys.stderr)
    with empty_installation(workspace, postgres) as pawannot:
        tour = StudyTour(pawannot)
        tour.study_commands(synthetic_study(workspace, SIZES[size], seed))
        restore(tour, workspace, postgres)
        tour.label()
        tour.pages_and_endpoints()
    return tour


def tour_clips(workspace: Path, size: str, postgres: str) -> ClipTour:
    print(f"A run of {CLIP_SCENES[size] * ROLLOUTS:,} real clips", file=sys.stderr)
    with empty_installation(workspace, postgres) as pawannot:
        tour = ClipTour(pawannot)
        tour.take(CLIP_SCENES[size])
        restore(tour, workspace, postgres)
        tour.simulated_cell()
    return tour


def restore(tour: Tour, workspace: Path, postgres: str) -> None:
    with empty_installation(workspace, postgres) as other:
        tour.record("pawannot restore", other.run("restore", tour.pawannot.folder / "backup").seconds)


def time_table(tours: Mapping[str, Tour], names: list[str]) -> str:
    rows = [
        [name, *(figure(tour.seconds[name], "s") if name in tour.seconds else "" for tour in tours.values())]
        for name in names
    ]
    return markdown(["Operation", *tours], rows)


def labelling_table(tours: Mapping[str, StudyTour]) -> str:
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
    chosen = [size for size in SIZES if size in (sizes or SIZES)]
    studies = {size: tour_study(workspace, size, seed, postgres) for size in chosen}
    clips = {
        f"{CLIP_SCENES[size] * ROLLOUTS:,} clips": tour_clips(workspace, size, postgres) for size in chosen
    }
    (*_, study), (*_, run) = studies.values(), clips.values()
    slowest = sorted(study.seconds, key=study.seconds.__getitem__, reverse=True)
    untimed = [[name, why] for name, why in study.not_timed.items() if name not in run.seconds]
    sections = {
        "Every operation, once (of claims and votes, the slowest)": time_table(studies, list(study.seconds)),
        "On real clips (every file's upload, and jobs to their end)": time_table(clips, list(run.seconds)),
        "Not timed": markdown(["Operation", "Why"], untimed),
        "The ten slowest": time_table(studies, slowest[:10]),
        "A claim and a vote, median": labelling_table(studies),
    }
    for title, table in sections.items():
        click.echo(f"## {title}\n\n{table}\n")
    click.echo(f"{'PostgreSQL' if postgres else 'SQLite'}, seed {seed}. {machine}")


if __name__ == "__main__":
    command()
