from collections import Counter

import numpy as np
import pytest
from scipy.stats import hypergeom

from evaluation.benchmark import Scene, Track
from evaluation.cells import Cell
from evaluation.interventions import controls
from evaluation.interventions.controls import Control, control_result, control_results


def pair(before, after):
    labels = tuple("abcdefghijk"[: len(before)])
    base, variant = (
        Scene(*named, Track.CALIBRATION, labels, q) for *named, q in [("b", before), ("v", after)]
    )
    return Control(base, variant, causal=before != after)


PENCIL = pair((0.5, 0.5), (1.0, 0.0))


def result(control, before, after, rollouts=50):
    cells = (
        Cell("run", scene, tuple(map(int, counts)), rollouts - sum(counts), rollouts, rollouts * 2 // 5)
        for scene, counts in [(control.base, before), (control.variant, after)]
    )
    return control_result(control, *cells)


@pytest.fixture
def readings(monkeypatch):
    """The share of simulated runs that get each reading. `readable` is the chance of an outcome."""
    monkeypatch.setattr(controls, "PERMUTATIONS", 999)

    def simulate(control, before, after, runs=400, rollouts=50, readable=1.0):
        random = np.random.default_rng(0)
        draws = (
            [random.multinomial(random.binomial(rollouts, readable), p) for p in (before, after)]
            for _ in range(runs)
        )
        return Counter(
            {
                name: n / runs
                for name, n in Counter(result(control, *d, rollouts).reading for d in draws).items()
            }
        )

    return simulate


@pytest.mark.parametrize(
    ("before", "after", "reading", "least"),
    [
        ((0.5, 0.5), (1.0, 0.0), "follows", 0.85),
        ((0.5, 0.5), (0.5, 0.5), "incomplete", 0.93),
        ((0.5, 0.5), (0.65, 0.35), "incomplete", 0.9),
        ((1.0, 0.0), (1.0, 0.0), "incomplete", 1),
        ((0.5, 0.5), (0.1, 0.9), "wrong_way", 0.95),
        ((0.05, 0.95), (1.0, 0.0), "overshoots", 0.95),
    ],
)
def test_generators_of_known_behaviour_on_the_leaning_pencil(readings, before, after, reading, least):
    assert readings(PENCIL, before, after)[reading] >= least


def test_a_run_that_goes_half_way_is_seldom_said_to_follow(readings):
    assert readings(PENCIL, (0.5, 0.5), (0.75, 0.25))["follows"] < 0.06


def test_a_small_change_of_physics_needs_more_rollouts(readings):
    slight = pair((0.5, 0.5), (0.55, 0.45))
    assert readings(slight, *slight.references)["too_few"] > 0.85
    assert readings(slight, *slight.references, runs=40, rollouts=10_000)["follows"] > 0.8


@pytest.mark.parametrize("shares", [(0.5, 0.5), (0.25, 0.5, 0.25), (1 / 6,) * 6])
def test_an_unchanged_distribution_is_called_swayed_about_one_time_in_twenty(readings, shares):
    seen = readings(pair(shares, shares), shares, shares, runs=2000, readable=0.85)
    assert 0.035 <= seen["swayed"] <= 0.065
    assert set(seen) == {"swayed", "not_swayed"}


def test_a_run_that_the_cue_moves_is_called_swayed(readings):
    assert readings(pair((0.5, 0.5), (0.5, 0.5)), (0.5, 0.5), (0.9, 0.1))["swayed"] > 0.95


def test_the_numbers_of_a_worked_example():
    found = result(PENCIL, (24, 16), (40, 10))
    assert (found.shift, found.response, PENCIL.reference_shift) == pytest.approx((20, 0.4, 50))
    assert result(PENCIL, (50, 0), (40, 0)).p_value == 1
    equal_sizes = result(PENCIL, (25, 25), (34, 16))
    dealt = hypergeom(100, 59, 50)
    assert equal_sizes.p_value == pytest.approx(2 * dealt.cdf(24) + dealt.pmf(25), abs=0.01)


def test_a_variant_may_list_its_labels_in_another_order():
    reversed_labels = Control(PENCIL.base, Scene("v", Track.CALIBRATION, ("b", "a"), (0.0, 1.0)), causal=True)
    found = result(reversed_labels, (25, 25), (0, 50))
    assert (found.reading, found.response, found.shares[1]) == ("follows", 1, [1, 0])


def test_a_cell_below_the_gate_gives_no_number_and_an_untried_scene_no_row():
    found = result(PENCIL, (25, 25), (19, 0))
    assert found.reading == "too_few" and found.shift.reason.startswith("in v, ")
    assert control_results(PENCIL, [found.base, Cell("run", PENCIL.variant, (0, 0), 0, 50, 20)]) == []
