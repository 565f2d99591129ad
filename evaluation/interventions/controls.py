"""Controls: does a run's distribution move when the physics changes, and stay when only a cue does?"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from evaluation.benchmark import Scene
from evaluation.cells import Cell, tvd
from evaluation.coding import Floats, Integers
from evaluation.intervals import Z_95, Interval, random_stream
from evaluation.problems import Refusal
from evaluation.undefined import Number, Undefined
from evaluation.wording import decimals

PERMUTATIONS = 9_999
SIGNIFICANCE = 0.05


class Reading(StrEnum):
    FOLLOWS = "follows"
    INCOMPLETE = "incomplete"
    WRONG_WAY = "wrong_way"
    OVERSHOOTS = "overshoots"
    SWAYED = "swayed"
    NOT_SWAYED = "not_swayed"
    TOO_FEW = "too_few"

    @property
    def words(self) -> str:
        longer = {Reading.SWAYED: "Swayed by the cue", Reading.TOO_FEW: "Too few rollouts to tell"}
        return longer.get(self, self.replace("_", " ").capitalize())


@dataclass(frozen=True, eq=False)
class Control:
    base: Scene
    variant: Scene
    causal: bool

    @property
    def kind(self) -> str:
        return "causal" if self.causal else "non_causal"

    @property
    def references(self) -> tuple[Sequence[float], Sequence[float]] | None:
        """The base scene's and the variant's, aligned."""
        before, after = self.base.reference, self.variant.reference
        return (before, self.aligned(after)) if before and after else None

    def aligned(self, of_variant: Sequence[float]) -> list[float]:
        """The variant's counts or probabilities, in the order of the base scene's labels."""
        return [of_variant[self.variant.labels.index(label)] for label in self.base.labels]

    @property
    def reference_shift(self) -> Number:
        return float(tvd(*self.references)) if self.references else Undefined("the scenes have no reference")


@dataclass(frozen=True)
class ControlResult:
    control: Control
    base: Cell
    variant: Cell
    reading: Reading
    # TVD between the run's two distributions, and the chance of a larger one if they are the same.
    shift: Number
    p_value: Number
    # The run's move along the reference's move, as a fraction of it.
    response: Number
    response_interval: Interval | Undefined

    @property
    def p_text(self) -> str:
        small = not isinstance(self.p_value, Undefined) and self.p_value < 0.001
        return "p < 0.001" if small else f"p = {decimals(self.p_value, 3)}"

    @property
    def shares(self) -> tuple[Sequence[float], Sequence[float]]:
        """The run's two distributions, aligned. One is empty where its cell does not pass."""
        before, after = (
            [count / cell.readable for count in cell.counts] if cell.passes else []
            for cell in (self.base, self.variant)
        )
        return before, after and self.control.aligned(after)


def control_results(control: Control, cells: Sequence[Cell], seed: int = 0) -> list[ControlResult]:
    """For every run that has tried both of the control's scenes."""
    bases, variants = (
        {c.run: c for c in cells if c.scene.scene_id == scene.scene_id and c.missing < c.rollouts}
        for scene in (control.base, control.variant)
    )
    return [control_result(control, bases[run], variants[run], seed) for run in bases if run in variants]


def control_result(control: Control, base: Cell, variant: Cell, seed: int = 0) -> ControlResult:
    for cell in (base, variant):
        if isinstance(cell.score, Undefined):
            gap = Undefined(f"in {cell.scene.scene_id}, {cell.score.reason}")
            return ControlResult(control, base, variant, Reading.TOO_FEW, gap, gap, gap, gap)
    before, after = np.array(base.counts), np.array(control.aligned(variant.counts))
    shift = float(tvd(before, after / after.sum()))
    stream = random_stream(seed, "control", base.run, base.scene.scene_id, variant.scene.scene_id)
    p_value = permutation_p_value(before, after, stream)
    if not control.causal:
        reading = Reading.SWAYED if p_value <= SIGNIFICANCE else Reading.NOT_SWAYED
        gap = Undefined("the physics does not change")
        return ControlResult(control, base, variant, reading, shift, p_value, gap, gap)
    if not (control.references and control.reference_shift):
        raise Refusal(f"The causal control of {base.scene.scene_id} needs two references that differ.")
    move = np.subtract(control.references[1], control.references[0])
    value, interval = response(before, after, move)
    return ControlResult(control, base, variant, causal_reading(interval), shift, p_value, value, interval)


def permutation_p_value(before: Integers, after: Integers, stream: np.random.Generator) -> float:
    """How often dealing the pooled rollouts to the two scenes at random gives a larger shift.

    Ties count half (mid-p). They are so common that, counted whole, a test at 5% would really be one at 3%.
    """
    pooled, size = before + after, before.sum()

    def distance(dealt: Integers) -> Integers:
        # TVD times a constant, in whole numbers, so that ties are exact.
        return np.asarray(abs(dealt * pooled.sum() - pooled * size).sum(axis=-1))

    if not distance(before):
        return 1.0
    deals = stream.multivariate_hypergeometric(pooled, size, PERMUTATIONS)
    excess = distance(deals) - distance(before)
    # The observed deal is one more tie, so the value is never 0.
    return float((excess > 0).sum() + ((excess == 0).sum() + 1) / 2) / (PERMUTATIONS + 1)


def response(before: Integers, after: Integers, move: Floats) -> tuple[float, Interval]:
    """(p' - p).(q' - q) / |q' - q|^2, where `move` is q' - q, with a 95% interval."""
    weights = move / (move @ move)
    value = float((after / after.sum() - before / before.sum()) @ weights)
    variance = 0.0
    for counts in (before, after):
        # One more rollout at each extreme, so that a run with a single outcome does not look certain.
        padded = counts + np.bincount([weights.argmin(), weights.argmax()], minlength=len(counts))
        shares = padded / padded.sum()
        variance += shares @ (weights - shares @ weights) ** 2 / padded.sum()
    reach = Z_95 * math.sqrt(variance)
    return value, Interval(value - reach, value + reach)


def causal_reading(response: Interval) -> Reading:
    if response.high < 0:
        return Reading.WRONG_WAY
    if response.high < 1:
        return Reading.INCOMPLETE
    if response.low > 1:
        return Reading.OVERSHOOTS
    # A wide interval holds 1 whatever the run does. To follow, it must also be surely past half-way.
    return Reading.FOLLOWS if response.low > 0.5 else Reading.TOO_FEW
