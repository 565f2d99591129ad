"""A benchmark and its scenes, as plain values."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from evaluation.answers import NO_OUTCOME


class Track(StrEnum):
    CALIBRATION = "calibration"
    COVERAGE = "coverage"


@dataclass(frozen=True)
class Rubric:
    """How to read a scene's videos, for annotators and judges alike."""

    question: str = ""
    # (heading, rules) in the file's order. Any key of a rubric file may hold real instructions.
    sections: tuple[tuple[str, tuple[str, ...]], ...] = ()
    # Other spellings of an answer, each mapped to the answer that it counts as.
    aliases: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Rubric":
        """The inverse of `dataclasses.asdict`, after a trip through JSON."""
        sections = tuple((heading, tuple(rules)) for heading, rules in data["sections"])
        return cls(data["question"], sections, dict(data["aliases"]))


@dataclass(frozen=True)
class Scene:
    """A source image, an action and the outcomes that it can have."""

    scene_id: str
    track: Track
    labels: tuple[str, ...]
    # Each label's probability, in the order of `labels`. None on the coverage track.
    reference: tuple[float, ...] | None = None
    group: str = ""
    title: str = ""
    action: str = ""
    # What the generator is told. Judges and annotators never see it.
    prompt: str = ""
    outcome_rubric: Rubric = field(default_factory=Rubric)
    audit_rubric: Rubric = field(default_factory=Rubric)

    @property
    def answers(self) -> tuple[str, ...]:
        return self.labels + NO_OUTCOME


@dataclass(frozen=True)
class Benchmark:
    name: str
    # By scene id, in the package's order.
    scenes: Mapping[str, Scene]
    # K, the attempts that each run makes at each scene.
    rollouts: int = 50
    # The outcomes that a cell needs to pass.
    min_readable: int = 20
    # Shown on every page and export, for example to say that the data is simulated.
    notice: str = ""
