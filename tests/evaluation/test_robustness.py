from dataclasses import replace
from itertools import combinations
from statistics import fmean

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from evaluation.benchmark import Track
from evaluation.cells import Cell
from evaluation.intervals import mean_difference
from evaluation.report import Report
from evaluation.robustness.budget import LONGEST_CURVE, budget_curve
from evaluation.robustness.null import chance_tvd
from evaluation.robustness.rerun import rerun_interval
from evaluation.robustness.sensitivity import at_gate, gates
from tests.support.answers import COIN, CUP, DIE, benchmark_of, verdicts_of


@given(st.sampled_from([COIN, DIE, CUP]), st.data())
def test_budget_curves_equal_brute_force(scene, data):
    answers = [scene.labels[-1], *data.draw(st.lists(st.sampled_from(scene.answers), max_size=7))]

    def score(drawn):
        outcomes = [answer for answer in drawn if answer in scene.labels]
        if not scene.reference:
            return 100 * len(set(outcomes)) / len(scene.labels)
        shares = zip(scene.labels, scene.reference, strict=True)
        return 50 * sum(abs(outcomes.count(a) / len(outcomes) - q) for a, q in shares) if outcomes else None

    scores = ([score(drawn) for drawn in combinations(answers, k + 1)] for k in range(len(answers)))
    expected = [fmean(score for score in each if score is not None) for each in scores]
    report = Report(benchmark_of(scene, rollouts=1, min_readable=1), verdicts_of(a={scene.scene_id: answers}))
    assert report.budget_curves(scene.track)["a"] == pytest.approx(expected, abs=1e-10)


def test_a_curve_is_over_the_cells_that_pass_at_k():
    report = Report(
        benchmark_of(COIN, DIE), verdicts_of(a={"coin": "hhhttt", "die": ["unreadable"] * 4 + ["1"] * 4})
    )
    curve = report.budget_curves(Track.CALIBRATION)["a"]
    assert (len(curve), curve[0], curve[-1]) == (6, pytest.approx(50), pytest.approx(0))


def test_a_very_long_curve_stops_at_the_limit():
    curve = budget_curve([Cell("a", COIN, (35_000, 15_000), 20_000, 50, 20)])
    assert len(curve) == LONGEST_CURVE and curve[-1] == pytest.approx(20)


@pytest.mark.parametrize("reference", [[1 / 6] * 6, [0.75, 0.25], [1.0, 0.0], [0.999, 0.001]])
@pytest.mark.parametrize("readable", [1, 20, 48, 50])
def test_the_nulls_mean_is_exact(reference, readable):
    hits = np.arange(readable + 1)
    expected = 50 * sum(stats.binom.pmf(hits, readable, q) @ abs(hits / readable - q) for q in reference)
    assert chance_tvd(readable, reference) == pytest.approx(expected, abs=1e-10)


def test_the_tvd_interval_has_the_binomial_spread():
    coins = [replace(COIN, scene_id=str(n)) for n in range(25)]
    verdicts = verdicts_of(a={coin.scene_id: "h" * 40 + "t" * 10 for coin in coins})
    (score,) = Report(benchmark_of(*coins, rollouts=50), verdicts).scores
    reach = 1.96 * 100 * (0.8 * 0.2 / 50 / 25) ** 0.5
    assert rerun_interval(score) == pytest.approx((30 - reach, 30 + reach), abs=0.12)
    assert rerun_interval(score) != rerun_interval(score, seed=1)


def test_coverage_has_no_interval():
    (score,) = Report(benchmark_of(CUP), verdicts_of(a={"cup": ["in"] * 4})).scores
    assert "never seen" in rerun_interval(score).reason


def test_a_mean_difference_has_students_interval():
    differences = np.random.default_rng(0).normal(2, 3, 30)
    expected = stats.ttest_1samp(differences, 0).confidence_interval()
    assert mean_difference(differences.tolist()).interval == pytest.approx(tuple(expected))


def test_scores_move_with_the_gate_and_without_untrusted_rollouts():
    verdicts = verdicts_of(a={"coin": "hhtu", "die": ["1", "1", "01", "NA"]})
    verdicts["trust"] = ["UNTRUSTED", "QUESTIONABLE", *["TRUSTED"] * 3, *["UNTRUSTED"] * 3]
    report = Report(benchmark_of(COIN, DIE), verdicts)
    (score,) = report.scores
    assert (score.average, score.spr) == (pytest.approx(50 / 6), 100)
    assert (at_gate(score, 4).average, at_gate(score, 4).spr) == (0, 50)
    trusted = report.trusted_scores[Track.CALIBRATION, "a"]
    assert (trusted.average, trusted.spr) == (0, 50)
    assert gates(benchmark_of(rollouts=50, min_readable=20)) == [1, 10, 20, 30, 40]
