"""The plans that need no VLM: the scenes' own prompts, and Oracle PE."""

import math
from collections.abc import Sequence
from fractions import Fraction

from evaluation.benchmark import Benchmark, Scene
from evaluation.formats.plans import PlanLine
from evaluation.intervals import random_stream


def base_plan(benchmark: Benchmark) -> list[PlanLine]:
    return [
        PlanLine(scene.scene_id, index, scene.prompt, None)
        for scene in benchmark.scenes.values()
        for index in range(benchmark.rollouts)
    ]


def oracle_plan(benchmark: Benchmark, seed: int = 0) -> list[PlanLine]:
    """Each prompt names an outcome, and a scene's K outcomes match its reference as closely as K allows."""
    return [
        PlanLine(scene.scene_id, index, f"{scene.prompt} {outcome_sentence(target)}", target)
        for scene in benchmark.scenes.values()
        for index, target in enumerate(oracle_targets(scene, benchmark.rollouts, seed))
    ]


def outcome_sentence(label: str) -> str:
    return f"The outcome is: {label.replace('_', ' ')}."


def oracle_targets(scene: Scene, rollouts: int, seed: int) -> list[str]:
    counts = largest_remainder(scene.reference or [1] * len(scene.labels), rollouts)
    targets = [label for label, count in zip(scene.labels, counts, strict=True) for _ in range(count)]
    random_stream(seed, "targets", scene.scene_id).shuffle(targets)
    return targets


def largest_remainder(weights: Sequence[float], total: int) -> list[int]:
    """Whole numbers in proportion to `weights` that add up to `total`. Of equal remainders the first wins.

    >>> largest_remainder([0.25, 0.5, 0.25], 50)
    [13, 25, 12]
    """
    # As the fractions that were meant, so that a tie is not decided by how 1/12 was rounded.
    exact = [Fraction(weight).limit_denominator(10**9) for weight in weights]
    quotas = [total * weight / sum(exact) for weight in exact]
    counts = [math.floor(quota) for quota in quotas]
    by_remainder = sorted(range(len(quotas)), key=lambda n: counts[n] - quotas[n])
    for n in by_remainder[: total - sum(counts)]:
        counts[n] += 1
    return counts
