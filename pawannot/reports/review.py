"""The videos of a study that deserve a second look, and the rulings on them."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from evaluation import coding
from evaluation.agreement import FATE_NAMES, FATES
from evaluation.exhibits.score_tables import NO_OUTCOME_NAME
from evaluation.exhibits.table import Column, Table
from pawannot.annotation.models import Ruling, Study
from pawannot.reports.results import StoredReport

DISPUTED = "disputed"
SHOWN = {
    DISPUTED: "Judge differs, or panel undecided",
    **dict(reversed(FATE_NAMES.items())),
    "all": "All videos",
}
TIERS = ("low", "moderate", "high")
RULED = {"no": "Not ruled on", "yes": "Ruled on"}


@dataclass(frozen=True)
class Filters:
    show: str = DISPUTED
    run: str = ""
    scene: str = ""
    tier: str = ""
    ruled: str = ""


@dataclass(frozen=True)
class Case:
    """A video, in a line."""

    rollout_id: int
    panel_id: int
    run: str
    scene_id: str
    repeat_index: int
    fate: str
    # Each answer that was given with its votes, most first. Both no-outcome answers are one.
    votes: list[tuple[str, int]]
    verdict: str | None
    ruling: str | None

    @property
    def fate_name(self) -> str:
        return FATE_NAMES[self.fate]


class Queue:
    """The videos that the filters leave, by run, scene and index."""

    def __init__(self, report: StoredReport, filters: Filters) -> None:
        assert report.reading and report.agreement
        self.ids, self.agreement, panels = report.reading.ids, report.agreement, report.agreement.panels
        self.rulings = dict(
            Ruling.objects.filter(panel__study=report.reading.study).values_list("panel", "answer")
        )
        fates = {DISPUTED: ["mismatch", "undecided"], "all": FATES}.get(filters.show, [filters.show])
        kept = np.isin(self.agreement.fates, [FATES.index(fate) for fate in fates])
        for column, wanted in (("run", filters.run), ("scene_id", filters.scene)):
            if wanted:
                kept &= (panels.rollouts[column] == wanted).to_numpy()
        if filters.tier:
            decided = self.agreement.fates > FATES.index("undecided")
            kept &= decided & np.isin(panels.top_votes, panels.rule.tiers[filters.tier])
        if filters.ruled:
            kept &= self.ids["id"].isin(self.rulings).to_numpy() == (filters.ruled == "yes")
        self.rows = np.flatnonzero(kept)

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, part: slice) -> list[Case]:
        return [self._case(row) for row in self.rows[part].tolist()]

    def find(self, rollout_id: int) -> tuple[Case, dict[str, Any]] | None:
        """A video of the study, and its neighbours in the queue, whether or not it is in it itself."""
        row = int(pd.Index(self.ids["rollout_id"]).get_indexer(pd.Index([rollout_id]))[0])
        if row < 0:
            return None
        before, after = self.rows[self.rows < row], self.rows[self.rows > row]
        rollout_ids = self.ids["rollout_id"].to_numpy()
        return self._case(row), {
            "previous": int(rollout_ids[before[-1]]) if len(before) else None,
            "next": int(rollout_ids[after[0]]) if len(after) else None,
            "place": len(before) + 1 if row in self.rows else None,
            "count": len(self.rows),
        }

    def _case(self, row: int) -> Case:
        panels = self.agreement.panels
        run, scene_id, index = panels.rollouts.iloc[row]
        panel_id, rollout_id = self.ids.iloc[row].tolist()
        names = {
            **dict(enumerate(panels.benchmark.scenes[scene_id].labels)),
            coding.NO_OUTCOME_CODE: NO_OUTCOME_NAME,
        }
        votes = [
            (name, int(panels.counts[row, code])) for code, name in names.items() if panels.counts[row, code]
        ]
        votes.sort(key=lambda vote: -vote[1])
        fate, verdict = FATES[self.agreement.fates[row]], names.get(self.agreement.verdicts[row])
        return Case(
            rollout_id, panel_id, run, scene_id, int(index), fate, votes, verdict, self.rulings.get(panel_id)
        )


def rulings_table(study: Study) -> Table:
    slot = ("panel__rollout__run__name", "panel__rollout__scene__name", "panel__rollout__repeat_index")
    rulings = Ruling.objects.filter(panel__study=study).values_list(
        *slot, "answer", "note", "admin__name", "at"
    )
    rows = sorted((*ruling[:-1], ruling[-1].isoformat(timespec="seconds")) for ruling in rulings)
    columns = [
        Column("Run"),
        Column("Scene"),
        Column("Index", 0),
        *map(Column, ("Ruling", "Note", "Admin", "At")),
    ]
    return Table("rulings", "Admins' rulings", columns, rows, typeset=False)
