"""What `pawannot evaluate` does with its flags."""

from collections import Counter
from pathlib import Path
from typing import Any

import click

from evaluation.formats.package import read_package
from evaluation.formats.rollouts import find_rollouts
from evaluation.formats.rows import verdict_table
from evaluation.formats.slots import slot_name
from evaluation.formats.values import checked_name
from evaluation.paweval.folder.evaluator import Evaluator
from evaluation.paweval.folder.output import FILES, open_output, write_json, written_rows
from evaluation.paweval.folder.run_record import run_record
from evaluation.paweval.settings import JudgeSettings
from evaluation.phrases import counted
from evaluation.problems import Refusal
from evaluation.vlm.failures import Stopped
from pawannot.cli.options import tell
from pawannot.cli.progress import INTERRUPTED, showing, tell_failures
from pawannot.cli.vlm_options import endpoint_from, with_flags

NO_RUBRICS = (
    "Warning: no --rubrics, so each scene's is made from its action and labels. "
    "The released ones are in PAWBench's repository, under pawbench/paweval/rubrics."
)


def evaluate(
    *,
    benchmark: str,
    videos: str,
    output: Path,
    model: str,
    rubrics: Path | None,
    vlm_base_url: str | None,
    vlm_model: str | None,
    vlm_api_key_env: str | None,
    limit: int | None,
    dry_run: bool,
    **flags: Any,
) -> bool:
    """Whether the result is ok."""
    if not (endpoint := endpoint_from(vlm_base_url, vlm_model, vlm_api_key_env)):
        raise click.UsageError("Name the judge with --vlm-base-url and --vlm-model.")
    settings = with_flags(JudgeSettings(endpoint), **flags)
    run = checked_name(model, "--model")
    package_folder, output = folder(benchmark), output.expanduser()
    package = read_package(package_folder, rubrics)
    found = find_rollouts(folder(videos), package.benchmark)
    for warning in package.warnings + found.skipped:
        tell(f"Warning: {warning}")
    if rubrics is None and not (package_folder / "rubrics").is_dir():
        tell(NO_RUBRICS)
    if not found.files:
        raise Refusal(f"There are no rollouts in {videos}. They are named like <scene_id>/r000.mp4.")
    if not dry_run:
        endpoint.check_key()
    with open_output(output, run_record(package, package_folder, run, settings), dry_run) as checkpoint:
        evaluator = Evaluator(package, found.files, run, settings, checkpoint)
        slots = evaluator.to_judge(limit)
        tell(f"Found {counted(len(found.files), 'video')}, {len(slots):,} to judge.")
        if dry_run:
            click.echo(evaluator.estimate(slots))
            return True
        try:
            with showing(lambda: evaluator.tally):
                evaluator.judge(slots)
        except KeyboardInterrupt:
            raise Refusal(INTERRUPTED) from None
        except Stopped:
            write_results(evaluator, output)
            raise
        return write_results(evaluator, output)


def folder(text: str) -> Path:
    """Not click's check, which exits 2 where the released script exits 1."""
    if not (path := Path(text).expanduser()).is_dir():
        raise Refusal(f"There is no folder {text}.")
    return path


def write_results(evaluator: Evaluator, output: Path) -> bool:
    from evaluation.metrics import metrics_document
    from pawannot.reports.standalone import write_report

    benchmark = evaluator.package.benchmark
    verdicts = verdict_table(written_rows(output / FILES["rows"], evaluator.rows()))
    metrics = metrics_document(benchmark, verdicts)
    write_json(output / FILES["metrics"], metrics)
    write_report(benchmark, verdicts, evaluator.settings.endpoint.model, output / FILES["report"])
    explain_failures(evaluator)
    click.echo(f"status: {metrics['status']}")
    for blocker in metrics["blockers"]:
        click.echo(f"blocker: {blocker}")
    for track, entry in metrics["tracks"].items():
        scores = entry["models"].get(evaluator.run, {})
        if rate := scores.get("scene_pass_rate"):
            average = scores["track_average"]
            score = f"{average['name']} {average['value']:.2f}" if average else "no score"
            click.echo(
                f"{track}: {score}, {rate['passing_scenes']} of {rate['scene_denominator']} scenes pass"
            )
    for name, file in FILES.items():
        click.echo(f"{name}: {output.resolve() / file}")
    return bool(metrics["status"] == "ok")


def explain_failures(evaluator: Evaluator) -> None:
    failures: Counter[str] = Counter()
    examples: dict[str, str] = {}
    failed_audits = 0
    for row in evaluator.rows():
        provenance = row.extra.get("provenance", {})
        failed_audits += "failure_code" in provenance.get("audit", {})
        if row.failure_code:
            failures[row.failure_code] += 1
            examples.setdefault(row.failure_code, f"{slot_name(*row.key)}. {provenance.get('error', '')}")
    tell_failures({code: (count, examples[code]) for code, count in failures.items()}, failed_audits)
