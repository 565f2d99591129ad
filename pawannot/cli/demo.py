"""What `pawannot demo` does once its home is open: build, judge and serve."""

import click
from django.db.models import F

from evaluation.problems import Refusal
from evaluation.video.isolation import close_idle_workers
from evaluation.vlm import Endpoint
from pawannot.catalog.models import Benchmark
from pawannot.cli import judging
from pawannot.cli.options import tell
from pawannot.cli.progress_bar import progress_bar
from pawannot.demo.build import BENCHMARK, build
from pawannot.demo.endpoint import running_endpoint
from pawannot.demo.home import mark_built
from pawannot.demo.judges import choose_judge, update_notice
from pawannot.demo.people import VISITORS
from pawannot.judging.models import Judge
from pawannot.judging.selection import rollouts_to_judge
from pawannot.server import address_of, claim_address, serve


def run_demo(*, host: str, port: int, built: bool, rollouts: int | None, real: Endpoint | None) -> None:
    # Before the build, so that nobody waits for it only to hear that the port is taken.
    claim_address(host, port)
    if not built:
        tell("Simulating a study: videos, votes and verdicts. Only this first start is slow.")
        with progress_bar("Rendering scenes") as progress:
            build(progress, rollouts)
        mark_built()
    benchmark = Benchmark.objects.get(name=BENCHMARK)
    if rollouts not in (None, benchmark.rollouts):
        raise Refusal(
            f"This demo was built with {benchmark.rollouts} rollouts. Add --fresh to build it again."
        )
    # It stays up, for the console to judge whatever the visitor uploads.
    with running_endpoint() as simulated_url:
        judge = choose_judge(simulated_url=simulated_url, real=real)
        update_notice(benchmark=benchmark)
        if judge and rollouts_to_judge(judge, benchmark, None).exists():
            judge_videos(judge, benchmark)
        close_idle_workers()
        address = address_of(host, port)
        click.echo(f"\n  {'Start here':<12}{address}/")
        for role in VISITORS:
            click.echo(f"  {role.capitalize():<12}{address}/demo/{role}/")
        click.echo()
        serve(host, port)


def judge_videos(judge: Judge, benchmark: Benchmark) -> None:
    tell(f"Judging with {judge.name}.")
    try:
        judging.run(judge, benchmark, study_id=None, limit=None)
    except Refusal as refusal:
        # A few failed verdicts are part of a real run, and the pages show them.
        ended = Judge.objects.filter(id=judge.id, run_done=F("run_total"), run_failed__lt=F("run_total"))
        if not ended.exists():
            raise
        tell(str(refusal))
