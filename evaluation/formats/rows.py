"""`rows.jsonl`: one verdict a line, in the released evaluator's format."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from evaluation.answers import NO_OUTCOME, OUT_OF_SCHEMA, ROLLOUT_KEY, UNREADABLE
from evaluation.benchmark import Benchmark
from evaluation.formats.jsonl import read_jsonl
from evaluation.formats.slots import Vocabularies, slot_name
from evaluation.formats.text import collecting
from evaluation.formats.values import BadValue, keyword, parse_index, parse_name
from evaluation.phrases import shown
from evaluation.problems import BadInput, Problem

if TYPE_CHECKING:
    import pandas as pd

TRUST_STATUSES = ("TRUSTED", "QUESTIONABLE", "UNTRUSTED", "UNCERTAIN")
REPLIES = ("outcome_readout", "trustworthiness_audit")
RELEASED_KEYS = {"sample_id", "source_sample_id", "scene_id", "track", "model_or_lane", "repeat_index"}
RELEASED_KEYS |= {"observation", "outcome_label", "failure_code", *REPLIES}


@dataclass(slots=True)
class Row:
    """A rollout's verdict: either an `answer`, or the `failure_code` that stands in its place."""

    run: str
    scene_id: str
    track: str
    repeat_index: int
    answer: str | None = None
    failure_code: str | None = None
    outcome_readout: dict[str, Any] | None = None
    trustworthiness_audit: dict[str, Any] | None = None
    # Keys that the released format does not have, such as `provenance`.
    extra: Mapping[str, Any] = field(default_factory=dict)
    # The file and line that it was read from.
    source: tuple[Path | str, int | None] = field(default=("", None), compare=False, repr=False)

    @property
    def key(self) -> tuple[str, str, int]:
        return self.run, self.scene_id, self.repeat_index

    @property
    def trust(self) -> str | None:
        status = (self.trustworthiness_audit or {}).get("status")
        return status if status in TRUST_STATUSES else None

    def to_json(self) -> dict[str, Any]:
        """The line's object. `jsonl.json_line` writes it."""
        sample = slot_name(*self.key)
        record: dict[str, Any] = {
            "sample_id": f"{sample}::repeat={self.repeat_index}",
            "source_sample_id": sample,
            "scene_id": self.scene_id,
            "track": str(self.track),
            "model_or_lane": self.run,
            "repeat_index": self.repeat_index,
        }
        if not self.answer:
            record |= {"observation": "infrastructure_failure", "failure_code": self.failure_code}
        elif self.answer in NO_OUTCOME:
            record["observation"] = "null_observation"
        else:
            record |= {"observation": "outcome", "outcome_label": self.answer}
        record |= {key: reply for key in REPLIES if (reply := getattr(self, key)) is not None}
        return {**record, **self.extra}


def same_verdict(answer: str | None, other: str | None) -> bool:
    """A row does not always say which of the two kinds of no outcome it is."""
    return answer == other or (answer in NO_OUTCOME and other in NO_OUTCOME)


def read_rows(
    paths: Iterable[Path | str], benchmark: Benchmark, problems: list[Problem] | None = None
) -> list[Row]:
    """One row a rollout. Raises `BadInput` with every problem, unless given a list to add them to."""
    vocabularies = Vocabularies(benchmark)
    found = [] if problems is None else problems
    rows: dict[tuple[str, str, int], Row] = {}
    for path in map(Path, paths):
        with collecting(found):
            line, earlier_problems = 0, len(found)
            for line, record in read_jsonl(path, found):
                try:
                    keep(rows, parse_row(record, vocabularies, (path, line)))
                except BadValue as error:
                    found.append(Problem(path, line, str(error)))
            if not line and len(found) == earlier_problems:
                found.append(Problem(path, None, "there are no rows in it"))
    if found and problems is None:
        raise BadInput(found)
    return list(rows.values())


def keep(rows: dict[tuple[str, str, int], Row], row: Row) -> None:
    """A repeat is harmless, and an answer takes the place of a failed attempt."""
    first = rows.setdefault(row.key, row)
    if not first.answer:
        rows[row.key] = row
    elif row.answer and not same_verdict(first.answer, row.answer):
        file, line = first.source
        raise BadValue(f"{slot_name(*row.key)} is {row.answer} here, but {first.answer} at {file}:{line}")


def parse_row(record: dict[str, Any], vocabularies: Vocabularies, source: tuple[Path, int]) -> Row:
    run = parse_name(record.get("model_or_lane"), "model_or_lane")
    scene = vocabularies.scene(record.get("scene_id"))
    row = Row(run, scene.scene_id, scene.track, parse_index(record.get("repeat_index")), source=source)
    if keyword(record.get("track")) not in ("", scene.track):
        raise BadValue(f"track is {shown(record['track'])}, but scene {scene.scene_id} is on {scene.track}")
    for key in REPLIES:
        if not isinstance(record.get(key), dict | None):
            raise BadValue(f"{key} must be a JSON object, not {shown(record[key])}")
        setattr(row, key, record.get(key))
    observation, label = keyword(record.get("observation")), record.get("outcome_label")
    if observation == "outcome":
        row.answer = vocabularies.answer(scene, label, "outcome_label")
    elif observation not in ("null_observation", "infrastructure_failure"):
        expected = "outcome, null_observation or infrastructure_failure"
        raise BadValue(f"observation must be {expected}, not {shown(record.get('observation'))}")
    elif label not in (None, ""):
        raise BadValue(
            f"a row whose observation is {observation} has no outcome_label, but this has {shown(label)}"
        )
    elif observation == "null_observation":
        row.answer = kind_of_no_outcome(row.outcome_readout or {})
    else:
        row.failure_code = parse_name(record.get("failure_code"), "failure_code")
    if not RELEASED_KEYS.issuperset(record):
        row.extra = {key: value for key, value in record.items() if key not in RELEASED_KEYS}
    return row


def kind_of_no_outcome(readout: Mapping[str, Any]) -> str:
    in_schema = readout.get("outcome_in_schema")
    # A label that was read and still gave no outcome is one that only the rubric has.
    was_read = in_schema == "IN_SCHEMA" and readout.get("outcome_readable") is True
    return OUT_OF_SCHEMA if in_schema == "OUT_OF_SCHEMA" or was_read else UNREADABLE


def verdict_table(rows: Iterable[Row]) -> "pd.DataFrame":
    """The tidy table of verdicts that `evaluation.answers` describes."""
    import pandas as pd

    records = [(*row.key, row.answer or None, row.failure_code or None, row.trust) for row in rows]
    table = pd.DataFrame(records, columns=[*ROLLOUT_KEY, "answer", "failure_code", "trust"])
    return table.astype({"repeat_index": int})
