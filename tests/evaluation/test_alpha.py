import krippendorff
import numpy as np
import pytest

from evaluation import alpha as module
from evaluation.alpha import Alpha, SceneVotes
from tests.support.answers import coin_report


def scenes_of(count, videos, skill, seed=0):
    random = np.random.default_rng(seed)
    truths = (random.multinomial(1, [0.5, 0.3, 0.2], videos) for _ in range(count))
    tables = (random.multinomial(7, skill * truth + (1 - skill) / 3) for truth in truths)
    return {str(n): SceneVotes(str(n), 3, counts.tobytes()) for n, counts in enumerate(tables)}


def test_one_scenes_overall_alpha_is_the_packages():
    alpha = coin_report("hhhh", "hhhttuo", "tt", "h", "uuoh").alpha
    expected = krippendorff.alpha(
        value_counts=[[3, 2, 2], [0, 2, 0], [1, 0, 3]], level_of_measurement="nominal"
    )
    assert alpha.by_scene["coin"] == expected
    assert alpha.within_scene == pytest.approx(expected, abs=1e-14)


def test_alpha_is_never_clamped():
    assert coin_report("hh", "ht", "ht").alpha.within_scene == pytest.approx(-0.5)


def test_guessing_scores_about_zero_over_many_scenes():
    assert Alpha(scenes_of(30, 50, skill=0)).within_scene == pytest.approx(0, abs=0.01)


def test_a_huge_vocabulary_gives_the_same_alpha_without_the_packages_memory(monkeypatch):
    (scene,) = scenes_of(1, 40, 0.6, seed=5).values()
    expected = krippendorff.alpha(value_counts=scene.counts, level_of_measurement="nominal")
    monkeypatch.setattr(module, "MOST_COINCIDENCES", 0)
    monkeypatch.delattr(krippendorff, "alpha")
    assert Alpha({"0": scene}).by_scene["0"] == pytest.approx(expected, abs=1e-14)


@pytest.mark.parametrize(("count", "videos"), [(8, 50), (1, 1100)])
def test_the_interval_is_that_of_a_plain_reflected_bootstrap(count, videos):
    alpha, random = Alpha(scenes_of(count, videos, 0.7)), np.random.default_rng(1)
    observed = expected = whole_observed = whole_expected = 0
    for scene in alpha.scenes.values():
        whole_observed += ((49 - (scene.counts**2).sum(axis=1)) / 6).sum()
        whole_expected += 7 * videos * (1 - ((scene.counts.sum(axis=0) / (7 * videos)) ** 2).sum())
        counts = scene.counts[random.integers(0, videos, (1500, videos))]
        observed += ((49 - (counts**2).sum(axis=2)) / 6).sum(axis=1)
        expected += ((7 * videos) ** 2 - (counts.sum(axis=1) ** 2).sum(axis=1)) / (7 * videos - 1)
    errors = whole_observed / whole_expected - observed / expected
    plain = alpha.within_scene - np.quantile(errors, [0.975, 0.025])
    assert alpha.interval == pytest.approx(plain, abs=0.08 * (plain[1] - plain[0]))


def test_too_few_videos_get_no_interval():
    assert "videos with two votes" in Alpha(scenes_of(50, 3, 0.7)).interval.reason
