import tracemalloc

import numpy as np
import pytest

from evaluation.generation.scene_noise import Noise, RolloutNoise, SceneNoise
from evaluation.noise import NoiseSet, coupled_noise


@pytest.mark.parametrize("count", [2, 5, 50])
def test_each_is_standard_gaussian_and_all_pairs_are_equally_opposed(count):
    size = 100_000
    draws = np.array([latent.ravel() for latent in coupled_noise((10, size // 10), count, seed=1)], float)
    # Five standard errors, as K = 50 has 1,225 pairs.
    error = 5 / np.sqrt(size)
    assert abs(draws.mean(axis=1)).max() < error
    assert abs(draws.var(axis=1) - 1).max() < error * np.sqrt(2)
    assert abs((draws**4).mean(axis=1) - 3).max() < error * np.sqrt(96)
    pairs = np.corrcoef(draws)[np.triu_indices(count, 1)]
    assert abs(pairs + 1 / (count - 1)).max() < error
    assert abs(draws.sum(axis=0)).max() < 1e-4


def test_the_seed_decides():
    first, again, other = (np.array(list(coupled_noise((3, 2), 4, seed))) for seed in (7, 7, 8))
    assert first.shape == (4, 3, 2)
    assert (first == again).all()
    assert (first != other).all()


def test_one_rollout_has_nothing_to_be_coupled_with():
    [alone] = coupled_noise(10_000, 1, seed=0)
    assert alone.std() == pytest.approx(1, abs=0.05)
    with pytest.raises(ValueError, match="at least 1"):
        coupled_noise(3, 0, seed=0)


def test_it_holds_a_few_latents_however_many_it_yields():
    size = 100_000
    tracemalloc.start()
    for _ in coupled_noise(size, 100, seed=0):
        pass
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 6 * size * 4


def test_a_scene_costs_two_draws_a_rollout(monkeypatch):
    draws, independent = [], NoiseSet.independent
    monkeypatch.setattr(NoiseSet, "independent", lambda *given: draws.append(1) or independent(*given))
    scene = SceneNoise(Noise.C2C, 0, "coin", 50)
    for index in range(50):
        RolloutNoise(scene, index)((2, 3))
    assert len(draws) == 100


def test_each_call_each_scene_and_each_block_past_k_is_coupled_on_its_own():
    def two_calls(scene_id, indices):
        scene = SceneNoise(Noise.C2C, 0, scene_id, 3)
        return np.array([[noise(8), noise(8)] for noise in (RolloutNoise(scene, n) for n in indices)])

    sets = [two_calls("coin", [0, 1, 2]), two_calls("coin", [3, 4, 5]), two_calls("cup", [0, 1, 2])]
    assert abs(np.sum(sets, axis=1)).max() < 1e-5
    assert len(np.unique(sets)) == np.size(sets)
