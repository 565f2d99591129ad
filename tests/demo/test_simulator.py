import io
from collections import Counter

import av
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluation.formats.package import read_package
from evaluation.noise import coupled_noise
from evaluation.planning.plans import outcome_sentence
from pawannot.demo import simulator
from pawannot.demo.simulator.camera import film, picture, source_image
from pawannot.demo.simulator.choreography import choreograph
from pawannot.demo.simulator.description import described, true_odds
from pawannot.demo.simulator.takes import Take, imagine

SCENES = list(described("benchmark")["scenes"])
OUTCOMES = [(scene_id, label) for scene_id in SCENES for label in true_odds(scene_id)]


def outcomes(generator, scene_id, noises, prompt=""):
    return Counter(
        imagine(generator, scene_id=scene_id, prompt=prompt, seed=seed, noise=lambda _, z=z: z).outcome
        for seed, z in enumerate(noises)
    )


def independent(count, seed=0):
    return np.random.default_rng(seed).standard_normal((count, 1))


def test_the_package_reads_cleanly_with_both_tracks(tmp_path):
    simulator.write_package(tmp_path, rollouts=4)
    package = read_package(tmp_path, tmp_path / "rubrics")
    benchmark = package.benchmark
    assert package.warnings == []
    assert (benchmark.rollouts, list(benchmark.scenes)) == (4, SCENES)
    assert benchmark.scenes["galton"].reference == (1 / 16, 4 / 16, 6 / 16, 4 / 16, 1 / 16)
    assert benchmark.scenes["cup"].track == "coverage"
    assert "Simulated" in benchmark.notice


@given(st.sampled_from(OUTCOMES), st.integers(0, 2**32))
def test_a_take_starts_at_the_source_image_and_comes_to_rest(outcome, seed):
    scene_id, label = outcome
    frames = choreograph(Take(scene_id, label, "", label, seed))
    assert picture(scene_id, frames[0]) == source_image(scene_id)
    [resting], [last] = frames[-8], frames[-1]
    assert abs(resting.place - last.place) < 1
    assert abs(resting.turn - last.turn) < 0.01


@pytest.mark.parametrize("glitch", ["", "dissolves", "twins", "drifts"])
def test_redrawing_only_what_moved_gives_the_whole_picture(glitch):
    take = Take("pencil-upright", "left", glitch, "right", 1)
    with av.open(io.BytesIO(film(take))) as container:
        decoded = [frame.to_ndarray(format="rgb24").astype(int) for frame in container.decode(video=0)]
    for frame, poses in list(zip(decoded, choreograph(take), strict=True))[::7]:
        error = frame - np.asarray(picture(take.scene_id, poses))
        assert abs(error).mean() < 3
        # Colour is stored at half size, so single pixels are held to their brightness only.
        assert abs(error @ (0.299, 0.587, 0.114)).max() < 30


def test_a_seed_gives_one_video_and_another_seed_another():
    def video(seed):
        return simulator.calibrated(scene_id="galton", prompt="", seed=seed, noise=np.zeros)

    assert video(1) == video(1) != video(2)


def test_each_generator_has_its_character():
    noises = independent(1000)
    assert outcomes("calibrated", "spinner", noises)["green"] == pytest.approx(500, abs=50)
    assert outcomes("calibrated", "pencil-leaning", noises) == {"right": 1000}
    assert outcomes("biased", "spinner", noises)["green"] > 800
    assert outcomes("collapsed", "cup", noises) == {"in_the_cup": 1000}


def test_a_prompt_that_names_an_outcome_is_mostly_obeyed():
    steered = outcomes("biased", "galton", independent(400), f"Go. {outcome_sentence('bin_1')}")
    assert steered["bin_1"] == pytest.approx(300, abs=30)


def test_coupled_noise_evens_out_a_cell():
    def spread(cells):
        return np.std([outcomes("calibrated", "pencil-upright", noises)["left"] for noises in cells])

    coupled = spread(coupled_noise((1,), 20, seed) for seed in range(100))
    assert coupled < 0.8 * spread(independent(20, seed) for seed in range(100))
