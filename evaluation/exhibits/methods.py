"""The methods paragraph, written from the settings that made the report."""

from evaluation.agreement import Agreement
from evaluation.alpha import Alpha
from evaluation.benchmark import Track
from evaluation.exhibits.origin import Origin
from evaluation.intervals import RESAMPLES, Interval
from evaluation.phrases import counted
from evaluation.report import Report
from evaluation.robustness.null import SIMULATIONS
from evaluation.undefined import Undefined
from evaluation.wording import decimals


def methods_paragraph(
    report: Report, origin: Origin, judge: str = "", sample: str = "", screening: str = ""
) -> str:
    """`judge` says what made the verdicts and `sample` how the study's videos were chosen, as phrases.

    `screening` is whole sentences on practice, gold and exclusions.
    """
    benchmark = report.benchmark
    tracks = [scene.track for scene in benchmark.scenes.values()]
    sentences = [
        origin.notice,
        f"We evaluated {counted(len(report.runs), 'run')} on {benchmark.name} "
        f"({tracks.count(Track.CALIBRATION)} calibration and {tracks.count(Track.COVERAGE)} coverage "
        f"scenes), with K = {benchmark.rollouts} rollouts a scene.",
    ]
    if report.has_judge:
        sentences += _scoring(report, judge or str(origin.judge))
    if report.agreement and report.alpha:
        sentences += _labelling(report.agreement, report.alpha, sample, screening)
    sentences.append(f"Numbers are from pawannot {origin.version}, with seed {report.seed}.")
    return " ".join(filter(None, sentences))


def _scoring(report: Report, judge: str) -> list[str]:
    blocked = {score.run for score in report.scores if score.blocked}
    return [
        f"Outcomes were read by {judge}.",
        f"A scene passes with an outcome in at least {report.benchmark.min_readable} of its rollouts. We "
        "report total variation distance (TVD) from the reference and Coverage of the vocabulary as means "
        "over passing scenes, beside the scene pass rate (SPR).",
        f"Missing or failed rollouts withhold a track score from {counted(len(blocked), 'run')}."
        * bool(blocked),
        f"TVD intervals are 1.96 standard deviations of {RESAMPLES:,} within-cell bootstrap resamples on "
        "either side, and are for the expected score of a rerun at the same K. The matched null draws "
        f"outcomes from the reference with the same readable counts ({SIMULATIONS:,} simulations).",
    ]


def _labelling(agreement: Agreement, alpha: Alpha, sample: str, screening: str) -> list[str]:
    panels, rule, clear = agreement.panels, agreement.panels.rule, agreement.clear
    videos = counted(len(panels.rollouts), "video") + (f" ({sample})" if sample else "")
    votes, pending = counted(int(panels.counts.sum()), "vote"), agreement.excluded["pending"]
    unfinished = f", with {counted(pending, 'panel')} not yet complete" if pending else ""
    sentences = [
        f"The study holds {videos}, each to be labelled by {counted(rule.panel_size, 'annotator')}.",
        screening,
        f"We count {votes}{unfinished}.",
        "A panel's top answer is its decisive label if it is an outcome, is not tied and has at least "
        f"{counted(rule.min_votes, 'vote')}.",
    ]
    if clear.videos:
        sentences.append(
            f"Of {counted(clear.videos, 'video')} with both a decisive label and an outcome from the judge, "
            f"{clear.matches:,} matched ({decimals(clear.percent)}%, 95% Wilson interval "
            f"{decimals(clear.interval)}); this is not accuracy over all videos, and does not validate TVD, "
            "Coverage or rankings."
        )
    if not isinstance(alpha.within_scene, Undefined):
        interval = f" (95% basic bootstrap interval {decimals(alpha.interval, 3)}, {RESAMPLES:,} resamples)"
        sentences.append(
            f"Krippendorff's nominal alpha within scenes was {decimals(alpha.within_scene, 3)}"
            f"{interval * isinstance(alpha.interval, Interval)}."
        )
    return sentences
