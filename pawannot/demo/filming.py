"""Generating the demo's runs, on every core, through the code behind `pawannot generate`."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from evaluation.formats.package import Package
from evaluation.formats.plans import PlanLine
from evaluation.generation.generate import generate
from evaluation.problems import Refusal
from evaluation.video import Undecodable
from evaluation.video.isolation import isolated_map
from pawannot.demo.simulator.camera import film
from pawannot.demo.simulator.takes import Noise, Take, imagine

# What each video really shows, by its content hash. Simulated annotators are told; the judge never is.
Truth = dict[str, Take]


@dataclass(frozen=True)
class Shoot:
    """One cell: a generator's rollouts of one scene."""

    package: Package
    generator: str
    plan: list[PlanLine]
    output: Path
    seed: int


def film_cell(shoot: Shoot) -> Truth:
    truth = {}

    def generator(*, scene_id: str, prompt: str, seed: int, noise: Noise) -> bytes:
        take = imagine(shoot.generator, scene_id=scene_id, prompt=prompt, seed=seed, noise=noise)
        video = film(take)
        truth[hashlib.sha256(video).hexdigest()] = take
        return video

    generate(
        benchmark=shoot.package.benchmark,
        plan=shoot.plan,
        source_image=lambda scene_id: shoot.package.source_images[scene_id].read_bytes(),
        generator=generator,
        output=shoot.output,
        seed=shoot.seed,
    )
    return truth


def film_cells(shoots: Sequence[Shoot]) -> Iterator[Truth]:
    for truth in isolated_map(film_cell, shoots):
        if isinstance(truth, Undecodable):
            raise Refusal(f"The demo's videos could not be made: {truth}.")
        yield truth
