"""Tables of the panels' agreement with the judge, and with themselves."""

from collections.abc import Mapping

import numpy as np

from evaluation.agreement import FATE_NAMES, FATES, Agreement
from evaluation.alpha import Alpha
from evaluation.answers import ROLLOUT_KEY
from evaluation.consensus import State
from evaluation.exhibits.score_tables import NO_OUTCOME_NAME, RUN, SCENE, TRACK
from evaluation.exhibits.table import INTERVAL, Column, Table, Value
from evaluation.intervals import Interval, Rate
from evaluation.undefined import Number, Undefined

RATE = [Column("Clear videos", 0), Column("Matches", 0), Column("Agreement (%)", 1), INTERVAL]
ALPHA_NOTE = (
    "Krippendorff's alpha for nominal answers, over every video with two votes or more, with both "
    "no-outcome answers as one. Overall, disagreement is summed within scenes; its interval is a basic "
    "bootstrap over videos."
)
CEILING_NOTE = (
    "Each vote is left out in turn. Where the rest of the panel has one top answer, a label, and both the "
    "vote and the verdict are labels, each is scored against it."
)


def rate_values(rate: Rate) -> tuple[int, int, Number, Interval | Undefined]:
    return rate.videos, rate.matches, rate.percent, rate.interval


def named_tiers(agreement: Agreement) -> dict[str, Rate]:
    """The tiers that a panel of this size has, then all of them together."""
    rule = agreement.panels.rule
    tiers = {rule.tier_name(tier): rate for tier, rate in agreement.tiers.items() if rule.tiers[tier]}
    return {**tiers, "All": agreement.clear}


def _rates(agreement: Agreement, name: str, title: str, first: Column, rates: Mapping[str, Rate]) -> Table:
    rows = [(group, *rate_values(rate)) for group, rate in rates.items()]
    return Table(name, title, [first, *RATE], rows, f"Wilson intervals. {agreement.caveat}")


def headline(agreement: Agreement) -> Table:
    return _rates(
        agreement,
        "agreement",
        "Clear-outcome agreement",
        Column("Consensus (winner's votes)"),
        named_tiers(agreement),
    )


def by_track(agreement: Agreement) -> Table:
    return _rates(agreement, "agreement_by_track", "Agreement by track", TRACK, agreement.by_track)


def by_run(agreement: Agreement) -> Table:
    return _rates(agreement, "agreement_by_run", "Agreement by run", RUN, agreement.by_run)


def by_scene(agreement: Agreement, alpha: Alpha) -> Table:
    rows = [(scene, *rate_values(rate), alpha.by_scene[scene]) for scene, rate in agreement.by_scene.items()]
    note = f"Alpha is among the annotators alone. Wilson intervals. {agreement.caveat}"
    return Table("agreement_by_scene", "Agreement by scene", [SCENE, *RATE, Column("Alpha", 3)], rows, note)


def funnel(agreement: Agreement) -> Table:
    rows = [(s.name, s.videos, s.lost if s.fate else None, FATE_NAMES.get(s.fate)) for s in agreement.funnel]
    columns = [Column("Stage"), Column("Videos", 0), Column("Taken out", 0), Column("Because")]
    note = "Each video is taken out once, for the first reason that fits."
    return Table("funnel", "From all videos to the clear ones", columns, rows, note)


def reliability(alpha: Alpha) -> Table:
    columns = [Column("Statistic"), Column("Value", 3), Column(INTERVAL.title, 3, interval=True)]
    rows = [("Alpha within scenes", alpha.within_scene, alpha.interval)]
    return Table("alpha", "Agreement among annotators", columns, rows, ALPHA_NOTE)


def ceiling(agreement: Agreement) -> Table:
    rates = {"One annotator": agreement.ceiling.human, "The judge": agreement.ceiling.judge}
    rows = [(who, rate.videos, rate.matches, rate.percent) for who, rate in rates.items()]
    columns = [Column("Against the rest of the panel"), Column("Left-out votes", 0), *RATE[1:3]]
    return Table("ceiling", "Human ceiling", columns, rows, CEILING_NOTE)


def confusion(agreement: Agreement) -> Table:
    rows: list[tuple[Value, ...]] = []
    for scene_id in agreement.by_scene:
        answers = [*agreement.panels.benchmark.scenes[scene_id].labels, NO_OUTCOME_NAME]
        matrix = agreement.confusion(scene_id)
        rows += [(scene_id, answers[i], answers[j], int(matrix[i, j])) for i, j in np.argwhere(matrix)]
    columns = [SCENE, Column("Panel"), Column("Judge"), Column("Videos", 0)]
    return Table(
        "confusion", "Confusion by scene", columns, rows, "Pairs that never occur are left out.", False
    )


def panels(agreement: Agreement) -> Table:
    table = agreement.panels.table()
    table["answer"] = table["answer"].astype(object).where(table["state"] == State.DECISIVE, "")
    table["fate"] = np.array(FATES)[agreement.fates]
    fields = [*ROLLOUT_KEY, "votes", "top_votes", "state", "answer", "fate"]
    numbers = [Column("Index", 0), Column("Votes", 0), Column("Top votes", 0)]
    columns = [RUN, SCENE, *numbers, Column("Panel"), Column("Decisive label"), Column("Counted as")]
    rows = list(zip(*(table[field].tolist() for field in fields), strict=True))
    return Table("panels", "Every panel", columns, rows, typeset=False)
