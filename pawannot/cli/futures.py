"""What `sample-futures` and `plan pe` do with their flags: ask a VLM, map its replies, and score them."""

import json
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import click

from evaluation.benchmark import Benchmark
from evaluation.cells import count_cells
from evaluation.formats.drafts import draft_of
from evaluation.formats.jsonl import json_line
from evaluation.formats.rows import Row, verdict_table
from evaluation.formats.values import checked_name
from evaluation.metrics import METRIC_NAMES, TrackScore, scores_document, track_scores
from evaluation.paweval.settings import JudgeSettings
from evaluation.paweval.tally import Tally
from evaluation.phrases import counted
from evaluation.planning.futures import Futures
from evaluation.planning.questions import Question
from evaluation.problems import Refusal
from evaluation.run_names import run_name
from evaluation.undefined import Undefined
from evaluation.video.pictures import image_jpeg
from evaluation.vlm.client import Client
from evaluation.vlm.journal import Journal
from evaluation.wording import decimals
from pawannot.cli.options import tell
from pawannot.cli.progress import showing
from pawannot.cli.sources import Source, open_source
from pawannot.cli.vlm_options import endpoint_from

RESUME = "The replies so far are kept: run the command again to resume."


def sample_and_score(
    question: Question,
    output: Path,
    *,
    concurrency: int,
    max_tokens: int,
    timeout: int,
    judge: str | None,
    model: str | None,
    condition: str,
    seed: int,
    dry_run: bool,
    scenes: str,
    benchmark: str | None,
    rubrics: Path | None,
    **vlm: str | None,
) -> list[Row]:
    """The run's rows, each with an answer. Empty after a dry run."""
    if not (endpoint := endpoint_from(**vlm)):
        raise Refusal("Name the VLM to ask with --vlm-base-url and --vlm-model.")
    run = run_name(model or endpoint.model, checked_name(condition, "the condition"))
    source = open_source(benchmark, rubrics)
    chosen = source.narrowed(scenes)
    mapper, store = chosen_judge(
        source, judge, JudgeSettings(endpoint, concurrency=concurrency, timeout=timeout)
    )
    images = {scene_id: image_jpeg(source.image(scene_id)) for scene_id in chosen.scenes}
    output.mkdir(parents=True, exist_ok=True)
    with Journal(output / "calls.jsonl", key=lambda record: record["key"]) as journal:
        futures = Futures(chosen, question, images, endpoint.model, mapper.endpoint.model, journal, seed)
        if dry_run:
            draws = len(futures.undrawn())
            click.echo(
                f"Would make {counted(draws, 'call')} to {endpoint.model}, with one image each, and at most "
                f"{draws + len(futures.unmapped()):,} to {mapper.endpoint.model}, with text alone."
            )
            return []
        # Both are opened first, so that a missing key stops the run before anything is paid for.
        with (
            Client(endpoint, concurrency, max_tokens, timeout) as sampling,
            Client(mapper.endpoint, mapper.concurrency, mapper.max_tokens, mapper.timeout) as mapping,
        ):
            call(f"Asking {endpoint.model} what will happen.", futures.draw, sampling)
            call(f"Mapping the replies to outcomes with {mapper.endpoint.model}.", futures.map, mapping)
        rows = futures.rows(run)
    scores = write_results(output, source.benchmark, rows)
    store(rows)
    if failures := Counter(row.failure_code for row in rows if row.failure_code):
        causes = ", ".join(f"{count:,} {code}" for code, count in failures.most_common())
        raise Refusal(f"{failures.total():,} of {len(rows):,} futures have no answer ({causes}). {RESUME}")
    for score in scores:
        click.echo(describe(score))
    return rows


def chosen_judge(
    source: Source, name: str | None, itself: JudgeSettings
) -> tuple[JudgeSettings, Callable[[list[Row]], None]]:
    """The judge that maps, and a function that stores rows as its verdicts, where there is a home."""
    if (stored := source.stored) is None:
        if name:
            raise Refusal("--judge names a judge in a home, so it needs an imported benchmark, not a folder.")
        return itself, lambda rows: None
    from pawannot.judging import judges
    from pawannot.judging.futures import store_futures
    from pawannot.judging.models import Judge
    from pawannot.lookup import named_or_none

    found = named_or_none(Judge.objects.all() if name else Judge.objects.exclude(base_url=""), name)
    settings = judges.stored_settings(found) if found else itself
    settings.endpoint.check_key(needed=bool(found and found.needs_key))

    def store(rows: list[Row]) -> None:
        judge = found or judges.configure_judge(name=judges.default_name(itself), settings=itself)
        store_futures(benchmark=stored, as_read=source.benchmark, judge=judge, rows=rows, actor=None)

    return settings, store


def call(announcement: str, step: Callable[[Client, Tally], None], client: Client) -> None:
    tell(announcement)
    tally = Tally()
    try:
        with showing(lambda: tally):
            step(client, tally)
    except KeyboardInterrupt:
        raise Refusal(f"Interrupted. {RESUME}") from None


def write_results(output: Path, benchmark: Benchmark, rows: list[Row]) -> list[TrackScore]:
    runs = {rows[0].run: {row.scene_id for row in rows}}
    scores = track_scores(benchmark, count_cells(benchmark, verdict_table(rows), runs))
    with draft_of(output / "rows.jsonl") as draft:
        draft.write_text("".join(json_line(row.to_json()) for row in rows), encoding="utf-8")
    with draft_of(output / "metrics.json") as draft:
        draft.write_text(json.dumps(scores_document(scores), indent=2), encoding="utf-8")
    return scores


def describe(score: TrackScore) -> str:
    metric = METRIC_NAMES[score.track]
    if isinstance(score.spr, Undefined):
        by_scene = ", ".join(f"{cell.scene.scene_id} {decimals(cell.score, 1)}" for cell in score.cells)
        return f"{score.run}: {metric} by scene: {by_scene}"
    return f"{score.run}: {metric} {decimals(score.average, 1)}, SPR {decimals(score.spr, 1)}"
