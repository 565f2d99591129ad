"""Tables of the interventions."""

from collections.abc import Sequence

from evaluation.benchmark import Track
from evaluation.exhibits.score_tables import RUN, SCENE, SPR
from evaluation.exhibits.table import INTERVAL, Column, Table, Value
from evaluation.interventions.comparison import Comparison
from evaluation.interventions.controls import ControlResult
from evaluation.interventions.following import Following
from evaluation.interventions.training import TrainingCurve
from evaluation.metrics import METRIC_NAMES

COMPARISON_NOTE = (
    "Changes are the condition minus its base run. Own scenes averages each run over the scenes that it "
    "passes, as the paper does. Paired uses only the scenes that both pass, with a t-interval over them."
)
FOLLOWING_NOTE = (
    "The share of rollouts with a target that end in it, with a Wilson interval. Rollouts with no outcome "
    "or no verdict count as not following."
)
CONTROLS_NOTE = (
    "Shift is the TVD between a run's distributions in the two scenes, and p is from a permutation test of "
    "it. Response is the run's move along the reference's: 1 is right, 0 is no move, below 0 the wrong way."
)
TRAINING_NOTE = (
    "Shares are percentages of the outcome: in the training set, and among rollouts with an outcome, with a "
    "Wilson interval. A row with no training share is the base run."
)


def comparisons(compared: Sequence[Comparison]) -> list[Table]:
    return [
        comparisons_on(track, [each for each in compared if each.condition.track == track]) for track in Track
    ]


def comparisons_on(track: Track, compared: Sequence[Comparison]) -> Table:
    metric = METRIC_NAMES[track]
    columns = [RUN, Column(f"Base {metric}", 1), Column("Base SPR", 1), Column(metric, 1), SPR]
    columns += [
        Column("Own scenes", 1, signed=True),
        Column("Paired", 1, signed=True),
        INTERVAL,
        Column("Pairs", 0),
    ]
    rows: list[list[Value]] = [
        [
            *(each.condition.run, each.before.average, each.before.spr, each.after.average, each.after.spr),
            *(each.own_scenes, each.paired.mean, each.paired.interval, each.paired.pairs),
        ]
        for each in compared
    ]
    return Table(f"conditions_{track}", f"Conditions on the {track} track", columns, rows, COMPARISON_NOTE)


def following(rates: Sequence[Following]) -> Table:
    counts = [Column(title, 0) for title in ("Followed", "Other outcome", "No outcome", "No verdict")]
    rows = [
        (f.run, f.rate.percent, f.rate.interval, f.followed, f.other_outcome, f.no_outcome, f.missing)
        for f in rates
    ]
    return Table(
        "following", "Following rate", [RUN, Column("Rate", 1), INTERVAL, *counts], rows, FOLLOWING_NOTE
    )


def controls(results: Sequence[ControlResult]) -> Table:
    columns = [Column("Base"), Column("Variant"), RUN, Column("Reading"), Column("Shift", 1)]
    columns += [
        Column("Reference shift", 1),
        Column("p", 4),
        Column("Response", 2),
        Column("95% interval", 2, interval=True),
    ]
    rows: list[list[Value]] = [
        [
            *(each.control.base.scene_id, each.control.variant.scene_id, each.base.run, each.reading.words),
            *(each.shift, each.control.reference_shift, each.p_value),
            *((each.response, each.response_interval) if each.control.causal else (None, None)),
        ]
        for each in results
    ]
    return Table("controls", "Controls", columns, rows, CONTROLS_NOTE)


def training(curves: Sequence[TrainingCurve]) -> Table:
    columns = [
        SCENE,
        Column("Outcome"),
        RUN,
        Column("Training share", 1),
        Column("Generated share", 1),
        INTERVAL,
    ]
    rows = [
        (
            curve.scene.scene_id,
            curve.outcome,
            p.cell.run,
            p.training_share,
            p.generated_share,
            p.interval,
            p.tvd,
        )
        for curve in curves
        for p in curve.with_base
    ]
    return Table("training", "Training mixtures", [*columns, Column("TVD", 1)], rows, TRAINING_NOTE)
