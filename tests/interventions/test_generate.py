import av
import numpy as np
import pytest
from filelock import FileLock
from PIL import Image

from evaluation.formats.package import read_package
from evaluation.formats.plans import write_plan
from evaluation.formats.rollouts import find_rollouts
from evaluation.generation.generate import generate
from evaluation.generation.record import other_plans
from evaluation.planning.plans import base_plan, oracle_plan
from evaluation.problems import Conflict, Refusal
from tests.support.factories import write_clip

RED = np.full((32, 48, 3), (200, 60, 40), np.uint8)


def plain():
    return [RED] * 3


@pytest.fixture
def output(tmp_path):
    return tmp_path / "videos"


@pytest.fixture
def benchmark(package):
    return read_package(package).benchmark


@pytest.fixture
def run(package, benchmark, output):
    def run(generator, **options):
        options = {"plan": base_plan(benchmark), "output": output, **options}
        image = (package / "source.png").read_bytes()
        return generate(benchmark=benchmark, source_image=lambda _: image, generator=generator, **options)

    return run


def test_it_is_called_once_a_line_and_never_sees_a_target(run, benchmark, output):
    calls, plan = [], oracle_plan(benchmark)

    def generator(**given):
        calls.append({**given, "size": given["image"].size})
        given["image"].thumbnail((8, 8))
        return plain()

    assert (run(generator, plan=plan), run(generator, plan=plan)) == (8, 0)
    assert [call["prompt"] for call in calls] == [line.prompt for line in plan]
    assert set(calls[0]) == {"image", "prompt", "seed", "noise", "scene_id", "size"}
    assert {call["size"] for call in calls} == {(96, 64)}
    assert len({call["seed"] for call in calls}) == 8
    found = find_rollouts(output, benchmark)
    assert (len(found.files), found.skipped) == (8, [])


def test_a_resumed_run_draws_the_same_coupled_noise(run, tmp_path):
    def recording(draws, most=99):
        def generator(seed, noise):
            if len(draws) == most:
                raise MemoryError
            draws.append([seed, *noise(3)])
            return plain()

        return generator

    whole, parts, independent = [], [], []
    run(recording(whole), noise="c2c", output=tmp_path / "whole")
    with pytest.raises(Refusal, match="coin/r002"):
        run(recording(parts, most=2), noise="c2c")
    assert run(recording(parts), noise="c2c") == 6
    assert parts == whole
    run(recording(independent), output=tmp_path / "independent")
    assert abs(np.sum(whole[:4], axis=0)[1:]).max() < 1e-5 < abs(np.sum(independent[:4], axis=0)[1:]).min()


@pytest.mark.parametrize(
    "frames",
    [
        [Image.fromarray(RED).convert("RGBA")] * 3,
        np.stack([RED / 255] * 3),
        [RED[:31, :47]] * 3,
        [RED[:, ::-1]] * 3,
    ],
    ids=["pictures", "floats", "odd size", "a view"],
)
def test_frames_keep_their_colour_count_and_rate(run, output, frames):
    run(lambda: iter(frames), fps=16)
    with av.open(output / "coin/r000.mp4") as video:
        assert video.streams.video[0].average_rate == 16
        decoded = np.array([frame.to_ndarray(format="rgb24") for frame in video.decode()], int)
    assert decoded.shape == (3, 32, 48, 3)
    assert abs(decoded - RED).max() <= 4


def test_a_file_or_its_bytes_are_kept_untouched(run, output, tmp_path):
    clip = write_clip(tmp_path / "clip.MKV")
    mp4 = write_clip(tmp_path / "clip.mp4").read_bytes()
    assert [run(lambda scene_id: clip if scene_id == "coin" else mp4) for _ in range(2)] == [8, 0]
    assert (output / "coin/r003.mkv").read_bytes() == clip.read_bytes()
    assert (output / "cup/r003.mp4").read_bytes() == mp4


@pytest.mark.parametrize(
    ("result", "words"),
    [
        (None, "returned None"),
        ([], "no frames"),
        (RED, r"shape \(48, 3\)"),
        ([[RED, RED]], r"shape \(2, 32, 48, 3\)"),
        ([RED, RED[:16]], "two sizes"),
        ([RED / 127.5 - 1], "not from 0 to 1"),
        ([RED * np.nan], "from nan"),
        ([RED.astype(int)], "int64"),
        (b"<html>Quota exceeded</html>", "no usable video"),
        ("https://example.org/clip.mp4", "file on this machine"),
    ],
)
def test_what_is_no_video_is_named_and_leaves_nothing(run, output, result, words):
    with pytest.raises(Refusal, match=words):
        run(lambda: result)
    assert not list(output.rglob("*r000*"))


def test_a_generator_that_cannot_work_is_refused_before_any_call(run, output):
    with pytest.raises(Refusal, match="missing a required argument: 'target'"):
        run(lambda prompt, target: plain())
    with pytest.raises(Refusal, match="no `noise` parameter"):
        run(plain, noise="c2c")
    assert not output.exists()


def test_two_experiments_never_share_a_folder(run, benchmark, output):
    run(plain, plan=base_plan(benchmark)[-1:])
    changes = {
        "seed 0, not 1": {"seed": 1},
        "other prompts": {"plan": oracle_plan(benchmark)},
        "generator": {"name": "b"},
    }
    for words, change in changes.items():
        with pytest.raises(Conflict, match=words):
            run(plain, **change)
    (output / "cup/generation.json").unlink()
    with pytest.raises(Conflict, match="what made them"):
        run(plain)
    assert len(list(output.rglob("*.mp4"))) == 1


def test_the_wrong_plan_is_noticed_afterwards(run, benchmark, output):
    run(plain, plan=oracle_plan(benchmark, seed=1)[4:])
    assert other_plans(output, oracle_plan(benchmark, seed=1)) == []
    assert [problem.file.parent.name for problem in other_plans(output, base_plan(benchmark))] == ["cup"]


def test_a_scene_that_another_process_holds_is_left_to_it(run, output):
    with FileLock(output / "coin/.lock"):
        assert run(plain) == 4
    assert not list(output.glob("coin/*.mp4"))


USERS_FILE = """
import os, numpy

def frames(prompt):
    for n in range(200):
        if n == 150 and "ball" in prompt:
            if os.environ.get("FAULT") == "kill":
                os.kill(os.getpid(), 9)
            if os.environ.get("FAULT") == "raise":
                raise RuntimeError("out of memory")
        yield numpy.full((32, 32, 3), n, "uint8")
"""


def test_with_only_a_package_and_a_plan_through_an_error_and_a_kill(installation, package, benchmark, output):
    (installation.folder / "mine.py").write_text(USERS_FILE)
    write_plan(installation.folder / "plan.jsonl", base_plan(benchmark))
    installation.env["PAWANNOT_DATABASE_URL"] = ""
    command = ["generate", "--plan", "plan.jsonl", "--output", output, "--benchmark", package, "--generator"]
    installation.env["FAULT"] = "raise"
    message = installation.run(*command, "mine:frames", status=1).stderr
    assert (
        "cup/r000" in message and 'mine.py", line 10' in message and "RuntimeError: out of memory" in message
    )
    assert "evaluation" not in message
    installation.env["FAULT"] = "kill"
    installation.run(*command, "mine:frames", status=-9)
    assert not list(output.glob("cup/r*"))
    installation.env["FAULT"] = ""
    assert "Made 4 videos" in installation.run(*command, "mine:frames").stdout
    assert not list(output.rglob("*.draft"))
    assert "no function named 'film'" in installation.run(*command, "mine.py:film", status=1).stderr
    assert not installation.home.exists()
