"""The panels beside the judge: video by video, and cell by cell."""

from typing import Any

from evaluation.agreement import FATE_NAMES
from evaluation.benchmark import Track
from evaluation.exhibits import agreement_tables, reader_tables
from evaluation.metrics import METRIC_NAMES
from evaluation.report import Report
from evaluation.undefined import Undefined


def agreement_section(report: Report) -> dict[str, Any]:
    judges = [
        reader_tables.judges(report),
        reader_tables.judge_answers(report),
        reader_tables.judge_scores(report),
    ]
    context: dict[str, Any] = {"judge_tables": [table for table in judges if table.rows]}
    agreement, alpha = report.agreement, report.alpha
    if not agreement or not alpha:
        return context
    scenes, places = report.benchmark.scenes, {name: n for n, name in enumerate(report.benchmark.scenes)}
    funnel = agreement.funnel if report.has_judge else agreement.funnel[:4]
    return context | {
        "agreement": agreement,
        "alpha": alpha,
        "votes": int(agreement.panels.counts.sum()),
        "alpha_note": agreement_tables.ALPHA_NOTE,
        "ceiling_note": agreement_tables.CEILING_NOTE,
        "funnel": [(stage, FATE_NAMES.get(stage.fate, "")) for stage in funnel],
        "breakdowns": {
            "consensus": agreement_tables.named_tiers(agreement).items(),
            "track": agreement.by_track.items(),
            "run": agreement.by_run.items(),
        },
        "scene_rows": [
            (scenes[name], f"scene-{places[name]}", rate, alpha.by_scene[name])
            for name, rate in agreement.by_scene.items()
        ],
    }


def confusion_section(report: Report) -> dict[str, Any]:
    matrices = []
    if (agreement := report.agreement) and report.has_judge:
        for place, scene in enumerate(report.benchmark.scenes.values()):
            videos = agreement.confusion(scene.scene_id)
            if videos.any():
                shares = 100 * videos / videos.sum(axis=1, keepdims=True).clip(1)
                rows = [
                    (label, list(zip(counts, row_shares, strict=True)))
                    for label, counts, row_shares in zip(
                        [*scene.labels, None], videos.tolist(), shares.tolist(), strict=True
                    )
                ]
                matrices.append({"scene": scene, "anchor": f"scene-{place}", "rows": rows})
    return {"matrices": matrices}


def human_section(report: Report) -> dict[str, Any]:
    if not (human := report.human):
        return {}
    tracks = [
        {
            "metric": METRIC_NAMES[track],
            "audit": human.audits[track],
            "by_run": reader_tables.human_by_run(human, track),
            "pairs": pairs,
            "points": [
                (f"{30 + 2.4 * judge:.1f}", f"{250 - 2.4 * score:.1f}", pair.human)
                for pair in pairs
                if not isinstance(judge := pair.judge_score, Undefined)
                and not isinstance(score := pair.human.score, Undefined)
            ],
        }
        for track in Track
        if (pairs := human.pairs_on(track))
    ]
    ticks = [(percent, int(30 + 2.4 * percent), int(250 - 2.4 * percent)) for percent in range(0, 101, 25)]
    return {"human": human, "human_tracks": tracks, "ticks": ticks, "audit_note": reader_tables.AUDIT_NOTE}
