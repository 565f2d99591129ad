import io

import pytest
from PIL import Image

from evaluation.formats.package import read_package
from tests.support.factories import png_bytes
from tests.support.packages import COIN, CUP, assert_problems, problems_of, write, write_package


def test_what_a_package_leaves_out_has_its_default(tmp_path):
    leaning = {**COIN, "scene_id": "lean", "group": "toss", "reference_distribution": {"tails": 1}}
    package = read_package(write_package(tmp_path / "mine", [COIN, leaning, CUP]))
    benchmark = package.benchmark
    assert (benchmark.name, benchmark.rollouts, benchmark.min_readable) == ("mine", 50, 20)
    assert [(scene.scene_id, scene.group, scene.reference) for scene in benchmark.scenes.values()] == [
        ("coin", "calibration", (0.5, 0.5)),
        ("lean", "toss", (0, 1)),
        ("cup", "coverage", None),
    ]
    assert package.source_images["cup"] == tmp_path / "mine/images/source.png"


@pytest.mark.parametrize(("rollouts", "min_readable"), [(1, 1), (5, 2), (6, 3), (15, 6), ("10", 4)])
def test_the_gate_is_two_fifths_of_the_rollouts_rounded_up(tmp_path, rollouts, min_readable):
    assert read_package(write_package(tmp_path, rollouts=rollouts)).benchmark.min_readable == min_readable


@pytest.mark.parametrize(
    ("keys", "prompt"),
    [
        ({"prompt": "First.", "generation_prompt": "Second."}, "First."),
        ({"prompt": "", "generation_prompt": "Second.", "prompt_path": "prompt.txt"}, "Second."),
        ({"generation_prompt_path": "prompt.txt"}, "From a file."),
        ({}, COIN["action"]),
    ],
)
def test_the_prompt_is_the_first_that_is_given(tmp_path, keys, prompt):
    write(tmp_path / "prompt.txt", "From a file.\r\n")
    assert read_package(write_package(tmp_path, [COIN | keys])).benchmark.scenes["coin"].prompt == prompt


def test_labels_are_opaque_text_in_the_packages_order(tmp_path):
    package = read_package(
        write_package(tmp_path, [CUP | {"outcome_labels": ["NA", "nan", "None", True, 1, "01"]}])
    )
    assert package.benchmark.scenes["cup"].labels == ("NA", "nan", "None", "true", "1", "01")


def test_a_rounded_reference_is_scaled_to_one(tmp_path):
    thirds = CUP | {
        "split": "calibration",
        "reference_distribution": dict.fromkeys(CUP["outcome_labels"], 0.333),
    }
    assert read_package(write_package(tmp_path, [thirds])).benchmark.scenes["cup"].reference == pytest.approx(
        [1 / 3] * 3
    )


def test_every_problem_is_reported_at_once_with_its_line(tmp_path):
    write(tmp_path / "cut.png", png_bytes()[:80])
    write(tmp_path / "page.html", png_bytes())
    changes = [
        ({"split": "train", "action": ""}, ["split must be", "action is missing"]),
        ({"reference_distribution": {"heads": 0.5, "tails": 0.4}}, ["sums to 0.9"]),
        ({"reference_distribution": {"heads": 1, "edge": 0}}, ["'edge'"]),
        ({"reference_distribution": {"heads": 1.5, "tails": -0.5}}, ["from 0 to 1"]),
        ({"reference_distribution": {"heads": 10**400}}, ["from 0 to 1"]),
        ({"reference_distribution": None}, ["needs a reference_distribution"]),
        ({"outcome_labels": ["heads", "heads"]}, ["heads twice"]),
        ({"outcome_labels": ["heads", "unreadable"]}, ["means no outcome"]),
        ({"source_image_path": "cut.png"}, ["damaged"]),
        ({"source_image_path": "page.html"}, ["must end in"]),
        ({"source_image_path": "absent.png"}, ["not a file"]),
        ({"source_image_path": "x" * 5000}, ["too long"]),
        ({"scene_id": "../up"}, ["name of a folder"]),
        ({"scene_id": "x" * 201}, ["the limit is 200"]),
        ({"scene_id": "SCENE-0"}, ["on line 1 too"]),
    ]
    scenes = [COIN | {"scene_id": f"scene-{n}"} | change for n, (change, _) in enumerate(changes)]
    expected = [(line, part) for line, (_, parts) in enumerate(changes, 1) for part in parts]
    problems = problems_of(read_package, write_package(tmp_path, scenes, rollouts=float("nan")))
    assert_problems(problems, [(None, "rollouts must be"), *expected])


@pytest.mark.parametrize("key", ["source_image_path", "prompt_path"])
@pytest.mark.parametrize(
    "path", ["../outside.png", "..\\outside.png", "ABSOLUTE", "C:/outside.png", "link.png", "up/outside.png"]
)
def test_no_path_leaves_the_package(tmp_path, key, path):
    outside = write(tmp_path / "outside.png", png_bytes())
    folder = write_package(tmp_path / "package", [COIN | {key: path.replace("ABSOLUTE", str(outside))}])
    (folder / "link.png").symlink_to(outside)
    (folder / "up").symlink_to(tmp_path)
    assert_problems(problems_of(read_package, folder), [(1, "leads out of the package")])


def test_the_scene_table_cannot_leave_the_package(tmp_path):
    write_package(tmp_path)
    folder = write_package(tmp_path / "package", scene_table="../scenes.jsonl")
    assert_problems(problems_of(read_package, folder), [(None, "leads out of the package")])


def test_a_package_is_read_where_the_hub_client_leaves_it(tmp_path):
    repository = tmp_path / "datasets--someone--PAWBench"
    folder = write_package(repository / "snapshots" / "0123abcd")
    (repository / "blobs").mkdir()
    for n, path in enumerate([path for path in folder.rglob("*") if path.is_file()]):
        path.symlink_to(path.rename(repository / "blobs" / str(n)))
    shared = write(tmp_path / "blobs/ab/abcd", (repository / "blobs/0").read_bytes())
    (repository / "blobs/0").unlink()
    (repository / "blobs/0").symlink_to(shared)
    benchmark = read_package(folder).benchmark
    assert (benchmark.name, list(benchmark.scenes)) == ("PAWBench", ["coin", "cup"])


def test_a_small_file_of_too_many_pixels_is_refused(tmp_path):
    buffer = io.BytesIO()
    Image.new("1", (9000, 9000)).save(buffer, "PNG")
    write(write_package(tmp_path, [COIN]) / "images/source.png", buffer.getvalue())
    assert_problems(problems_of(read_package, tmp_path), [(1, "past the limits")])
