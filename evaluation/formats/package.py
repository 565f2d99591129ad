"""A benchmark package: `manifest.json`, its table of scenes, their source images and their rubrics."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from evaluation.benchmark import Benchmark, Scene
from evaluation.formats.jsonl import read_json, read_jsonl
from evaluation.formats.package_files import file_inside, hub_repository
from evaluation.formats.rubrics import AUDIT, OUTCOME, with_default_rubrics, with_rubric
from evaluation.formats.scenes import parse_scene, parse_text
from evaluation.formats.text import bad_file, collecting
from evaluation.formats.values import BadValue, folded, parse_name, parse_number
from evaluation.limits import HIGHEST_REPEAT_INDEX, MOST_SCENES
from evaluation.phrases import listed, shown
from evaluation.problems import BadInput, Problem

SCHEMA_VERSION = "pawbench.benchmark_inputs/v1"


@dataclass(frozen=True)
class Package:
    benchmark: Benchmark
    source_images: dict[str, Path]
    warnings: list[Problem]


def read_package(folder: Path | str, rubrics: Path | str | None = None, name: str | None = None) -> Package:
    """Raises `BadInput` with every problem. Rubrics default to the package's own `rubrics` folder, if any."""
    folder = Path(folder)
    manifest_path = folder / "manifest.json"
    if not manifest_path.exists():
        raise bad_file(folder, "there is no manifest.json here; give the folder of a benchmark package")
    problems: list[Problem] = []
    warnings: list[Problem] = []
    try:
        manifest = read_json(file_inside(folder, manifest_path.name, "the manifest"))
        if (version := manifest.get("schema_version")) != SCHEMA_VERSION:
            raise BadValue(f"schema_version must be {SCHEMA_VERSION}, not {shown(version)}")
        table = file_inside(folder, manifest.get("scene_table"), "scene_table")
    except BadValue as error:
        raise bad_file(manifest_path, str(error)) from None
    try:
        name = parse_name(name or default_name(folder), "the benchmark's name")
        rollouts = parse_count(manifest, "rollouts", 50, HIGHEST_REPEAT_INDEX + 1)
        min_readable = parse_count(manifest, "min_readable", -(-rollouts * 2 // 5), rollouts)
        notice = " ".join(parse_text(manifest, "notice").split())
    except BadValue as error:
        problems.append(Problem(manifest_path, None, str(error)))
    scenes, images = read_scenes(table, folder, problems)
    if rubrics is not None:
        add_rubrics(scenes, Path(rubrics), Path(), problems, warnings)
    elif (folder / "rubrics" / OUTCOME).is_dir():
        add_rubrics(scenes, folder, Path("rubrics"), problems, warnings)
    if problems or not name:
        raise BadInput(problems)
    return Package(Benchmark(name, scenes, rollouts, min_readable, notice), images, warnings)


def default_name(folder: Path) -> str:
    repository = hub_repository(folder)
    return repository.name.rpartition("--")[2] if repository else folder.resolve().name


def parse_count(manifest: dict[str, Any], key: str, default: int, most: int) -> int:
    value = parse_number(manifest.get(key, default))
    if value is None or value % 1 or not 1 <= value <= most:
        raise BadValue(f"{key} must be a whole number from 1 to {most:,}, not {shown(manifest[key])}")
    return int(value)


def read_scenes(
    table: Path, folder: Path, problems: list[Problem]
) -> tuple[dict[str, Scene], dict[str, Path]]:
    records = list(read_jsonl(table, problems))
    if len(records) > MOST_SCENES or not (records or problems):
        raise bad_file(table, f"a benchmark has 1 to {MOST_SCENES:,} scenes, not {len(records):,}")
    scenes, images = {}, {}
    lines: dict[str, int] = {}
    for line, record in records:
        complaints: list[str] = []
        parsed = None
        with collecting(problems):
            parsed = parse_scene(record, folder, complaints)
        # Ids that differ in case alone would share one folder on Windows and macOS.
        scene_id = str(record.get("scene_id") or "").strip()
        if scene_id and (first := lines.setdefault(folded(scene_id), line)) != line:
            complaints.append(f"scene_id {shown(scene_id)} is on line {first} too")
        problems += [Problem(table, line, complaint) for complaint in complaints]
        if parsed:
            scene, image = parsed
            scenes[scene.scene_id], images[scene.scene_id] = with_default_rubrics(scene), image
    return scenes, images


def add_rubrics(
    scenes: dict[str, Scene], root: Path, within: Path, problems: list[Problem], warnings: list[Problem]
) -> None:
    """Give each scene the rubrics that `root / within` has for it."""
    if not any((root / within / axis).is_dir() for axis in (OUTCOME, AUDIT)):
        problems.append(Problem(root, None, f"a folder of rubrics holds the folders {OUTCOME} and {AUDIT}"))
        return
    for axis in (OUTCOME, AUDIT):
        folder = root / within / axis
        # Sorted so that .yaml comes last, and wins.
        paths = sorted(folder.glob("*"), reverse=True)
        files = {folded(path.stem): path for path in paths if path.suffix.lower() in (".yaml", ".yml")}
        if lacking := [scene_id for scene_id in scenes if folded(scene_id) not in files]:
            message = f"no rubric for {listed(lacking)}; one is made from the action and the labels"
            warnings.append(Problem(folder, None, message))
        for scene_id, scene in scenes.items():
            if path := files.get(folded(scene_id)):
                try:
                    file_inside(root, str(path.relative_to(root)), "the rubric")
                    scenes[scene_id] = with_rubric(scene, path, axis, warnings)
                except BadValue as error:
                    problems.append(Problem(path, None, str(error)))
                except BadInput as error:
                    problems += error.problems
