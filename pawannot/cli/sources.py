"""A benchmark from the home or, as on a machine that only generates, straight from its package folder."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from evaluation.benchmark import Benchmark
from evaluation.problems import Refusal
from pawannot.cli.home import open_home
from pawannot.cli.options import comma_separated, tell

if TYPE_CHECKING:
    from pawannot.catalog import models

source_option = click.option(
    "--benchmark",
    metavar="NAME|DIR",
    help="An imported benchmark, needed where there is more than one. Or a package folder, with no home.",
)
scenes_option = click.option("--scenes", default="", metavar="A,B", help="Only these scenes.")


@dataclass(frozen=True)
class Source:
    benchmark: Benchmark
    # A scene's source image, by scene id.
    image: Callable[[str], bytes]
    # None for a package folder.
    stored: "models.Benchmark | None"

    def narrowed(self, scenes: str) -> Benchmark:
        """The benchmark with only the scenes of `--scenes`, if that was given."""
        wanted, known = comma_separated(scenes), self.benchmark.scenes
        if unknown := [scene_id for scene_id in wanted if scene_id not in known]:
            raise Refusal(f"{self.benchmark.name} has no scene {unknown[0]!r}. Known: {', '.join(known)}.")
        kept = {scene_id: scene for scene_id, scene in known.items() if not wanted or scene_id in wanted}
        return replace(self.benchmark, scenes=kept)


def open_source(name: str | None, rubrics: Path | None = None) -> Source:
    """An imported benchmark often has its folder's name. The imported one wins; `./NAME` is the folder."""
    from pawannot.home import has_home

    if name and (not has_home() or (Path(name).is_dir() and name != Path(name).name)):
        return package_source(Path(name), rubrics)
    if not has_home():
        raise Refusal(
            "There is no home here. Give a package's folder with --benchmark DIR, or set PAWANNOT_HOME."
        )
    open_home()
    from pawannot.catalog import media, models
    from pawannot.lookup import named

    if name and Path(name).is_dir() and not models.Benchmark.objects.filter(name=name).exists():
        return package_source(Path(name), rubrics)
    if rubrics:
        raise Refusal("--rubrics is for a package folder. An imported benchmark has its rubrics already.")
    stored = named(models.Benchmark.objects.all(), name)
    images = dict(stored.scenes.values_list("name", "source_image"))
    return Source(stored.as_value(), lambda scene_id: media.read(images[scene_id]), stored)


def package_source(folder: Path, rubrics: Path | None) -> Source:
    from evaluation.formats.package import read_package

    package = read_package(folder.absolute(), rubrics)
    for warning in package.warnings:
        tell(f"Warning: {warning}")
    return Source(package.benchmark, lambda scene_id: package.source_images[scene_id].read_bytes(), None)
