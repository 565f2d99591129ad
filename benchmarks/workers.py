"""How much faster two Celery workers judge than one, against an endpoint that answers in half a second."""

import subprocess
import sys
import time
from pathlib import Path

import click
import psycopg

from benchmarks.real_clips import write_run
from benchmarks.synthetic import ROLLOUTS, SHARED
from benchmarks.table import hardware
from benchmarks.tools.endpoint import slow_endpoint
from benchmarks.tools.installations import empty_installation
from benchmarks.tools.pawannot import MANAGE
from benchmarks.workspace import workspace_option

SCENES = 2
CALLS_AT_ONCE = 4
LONGEST_SECONDS = 300


def judging_seconds(workspace: Path, postgres: str, redis: str, count: int) -> float:
    """From the moment that the videos are queued, with the workers already up."""
    with empty_installation(workspace, postgres) as pawannot, slow_endpoint() as url:
        pawannot.env["PAWANNOT_BROKER_URL"] = redis
        write_run(pawannot.folder, [SHARED / "data/clips/a_large_heavy_pot_is.mp4"], SCENES)
        pawannot.run("import", "benchmark", ".")
        pawannot.run("import", "videos", "videos", "--model", "clips")
        workers = [
            subprocess.Popen([sys.executable, MANAGE, "worker"], env=pawannot.env) for _ in range(count)
        ]
        try:
            time.sleep(5)
            pawannot.run(
                "judge", "--vlm-base-url", url, "--vlm-model", "slow", "--concurrency", CALLS_AT_ONCE
            )
            began = time.perf_counter()
            audited = "SELECT count(*) FROM judging_verdict WHERE trust <> ''"
            with psycopg.connect(pawannot.env["PAWANNOT_DATABASE_URL"], autocommit=True) as database:
                while database.execute(audited).fetchone() != (SCENES * ROLLOUTS,):
                    if time.perf_counter() - began > LONGEST_SECONDS:
                        raise RuntimeError("The workers did not finish.")
                    time.sleep(0.1)
            return time.perf_counter() - began
        finally:
            for worker in workers:
                worker.terminate()
                worker.wait()


@click.command()
@click.option("--postgres", metavar="URL", required=True, help="A server to make databases on.")
@click.option("--redis", metavar="URL", required=True)
@workspace_option
def command(postgres: str, redis: str, workspace: Path) -> None:
    """Judge the same videos with one worker and with two."""
    workspace.mkdir(parents=True, exist_ok=True)
    one, two = (judging_seconds(workspace, postgres, redis, count) for count in (1, 2))
    click.echo(f"One worker {one:.1f} s, two {two:.1f} s: {one / two:.2f} times as fast. {hardware()}")


if __name__ == "__main__":
    command()
