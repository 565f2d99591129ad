import os

import pytest

from evaluation.formats.package import read_package
from evaluation.formats.rollouts import find_rollouts
from tests.support.packages import assert_problems, problems_of, write, write_package


@pytest.fixture
def find(tmp_path):
    benchmark = read_package(write_package(tmp_path / "package")).benchmark

    def find_among(*names):
        for name in names:
            write(tmp_path / "run" / name, "")
        return find_rollouts(tmp_path / "run", benchmark)

    return find_among


def test_rollouts_are_found_in_any_letter_case_and_in_the_benchmarks_order(find):
    found = find("CUP/R001.MOV", "coin/r1000.gif", "coin/r0002.webm")
    assert [(*slot, path.name) for slot, path in found.files.items()] == [
        ("coin", 2, "r0002.webm"),
        ("coin", 1000, "r1000.gif"),
        ("cup", 1, "R001.MOV"),
    ]


def test_strays_pass_in_silence_and_skipped_videos_are_named(find, tmp_path):
    strays = [
        ".DS_Store",
        "coin/._r000.mp4",
        "coin/Thumbs.db",
        "coin/r000.json",
        "__MACOSX/coin/r000.mp4",
        "logs/a.txt",
    ]
    skipped = ["coin/r1.mp4", "coin/r001 copy.mp4", "coin/r002.m4v", "coin/r9999999999.mp4", "preview.mp4"]
    find("coin/r000.mp4", "die/r000.mp4", "coin/old/r000.mp4", *strays, *skipped)
    (tmp_path / "run/coin/r003.mp4").symlink_to("gone.mp4")
    os.mkfifo(tmp_path / "run/coin/r004.mp4")
    found = find()
    assert list(found.files) == [("coin", 0)]
    named = {str(problem.file.relative_to(tmp_path / "run")) for problem in found.skipped}
    assert named == {*skipped, "die", "coin/old", "coin/r003.mp4", "coin/r004.mp4"}


def test_two_files_for_one_rollout_are_an_error(find):
    problems = problems_of(find, "coin/r000.mov", "coin/r000.mp4", "cup/r0001.mp4", "cup/r001.mp4")
    assert_problems(
        problems, [(None, "r000.mov is the same rollout"), (None, "r0001.mp4 is the same rollout")]
    )
