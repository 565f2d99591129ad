from collections import Counter

import pytest

from evaluation.problems import Conflict, Refusal
from pawannot.annotation.sampling import draw_sample
from pawannot.annotation.studies import create_study
from pawannot.catalog.models import Rollout
from tests.support.factories import make_benchmark, make_run

pytestmark = pytest.mark.django_db


@pytest.fixture
def benchmark():
    benchmark = make_benchmark(rollouts=5)
    for name in "abcd":
        make_run(benchmark, name)
    return benchmark


def count(ids, *fields):
    return Counter(Rollout.objects.filter(id__in=ids).values_list(*fields))


@pytest.mark.parametrize("seed", range(5))
def test_a_sample_is_balanced_over_runs_in_each_scene_and_overall(benchmark, seed):
    ids = draw_sample(benchmark=benchmark, per_scene=6, seed=seed)
    assert sorted(count(ids, "scene", "run").values()) == [1] * 4 + [2] * 4
    assert list(count(ids, "run").values()) == [3] * 4
    assert ids == draw_sample(benchmark=benchmark, per_scene=6, seed=seed)
    assert ids != draw_sample(benchmark=benchmark, per_scene=6, seed=seed + 1)


def test_cells_are_drawn_whole(benchmark):
    Rollout.objects.filter(run__name="a", repeat_index=0).update(video=None)
    assert list(count(draw_sample(benchmark=benchmark, cells=6), "scene", "run").values()) == [5] * 6
    with pytest.raises(Refusal, match="Only 6 cells"):
        draw_sample(benchmark=benchmark, cells=7)


def test_rollouts_past_k_are_left_to_the_budget_curve(benchmark):
    benchmark.rollouts = 3
    assert len(draw_sample(benchmark=benchmark, runs=["a"])) == 6


def test_a_study_checks_its_settings(benchmark):
    assert create_study(name="five", benchmark=benchmark, panel_size=5, actor=None).min_votes == 3
    with pytest.raises(Conflict):
        create_study(name="five", benchmark=benchmark, actor=None)
    for wrong in (
        {"min_votes": 8},
        {"panel_size": 0},
        {"per_scene": 0},
        {"per_scene": 1, "cells": 1},
        {"runs": ["z"]},
    ):
        with pytest.raises(Refusal):
            create_study(name="other", benchmark=benchmark, actor=None, **wrong)
