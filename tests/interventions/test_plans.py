import itertools
import json
import subprocess
import sys
from collections import Counter
from dataclasses import asdict

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluation.cells import count_cells
from evaluation.formats.package import read_package
from evaluation.formats.plans import PlanLine, read_plan, write_plan
from evaluation.interventions.following import following_rates
from evaluation.planning.plans import base_plan, largest_remainder, oracle_plan, outcome_sentence
from evaluation.problems import BadInput


@pytest.fixture
def paper(shared, tmp_path):
    subprocess.run([sys.executable, shared / "tools/make_study.py", tmp_path, "--models", "1"], check=True)
    return read_package(tmp_path / "benchmark").benchmark


def closest_counts(shares, total):
    """Another way there: each rollout in turn goes to the label that is furthest short."""
    counts = [0] * len(shares)
    for _ in range(total):
        counts[max(range(len(shares)), key=lambda n: round(total * shares[n] - counts[n], 9))] += 1
    return counts


def test_oracle_plans_have_the_largest_remainder_counts_on_all_fifty_scenes(paper):
    planned = Counter((line.scene_id, line.target) for line in oracle_plan(paper, seed=3))
    assert (len(paper.scenes), planned.total()) == (50, 2500)
    for scene in paper.scenes.values():
        shares = scene.reference or [1 / len(scene.labels)] * len(scene.labels)
        assert [planned[scene.scene_id, label] for label in scene.labels] == closest_counts(shares, 50)


def test_a_generator_that_obeys_its_prompt_always_follows_and_has_the_lowest_tvd(paper):
    def obey(line):
        [label] = [x for x in paper.scenes[line.scene_id].labels if outcome_sentence(x) in line.prompt]
        return label

    plan = oracle_plan(paper)
    lines = pd.DataFrame(map(asdict, plan)).assign(run="obedient+oracle")
    answers = lines.assign(answer=list(map(obey, plan)))
    [following] = following_rates(paper, lines.assign(answer=lines["target"]), answers)
    assert (following.rate.percent, following.rate.videos) == (100, 2500)
    for cell in count_cells(paper, answers):
        if reference := cell.scene.reference:
            # A best count is its quota rounded down or up, so these are all the candidates.
            near = itertools.product(*((int(50 * share), int(50 * share) + 1) for share in reference))
            gaps = (
                sum(abs(n - 50 * q) for n, q in zip(c, reference, strict=True)) for c in near if sum(c) == 50
            )
            assert cell.score == pytest.approx(min(gaps))
        else:
            assert cell.score == 100


@given(st.lists(st.integers(0, 30), min_size=1, max_size=11).filter(any), st.integers(1, 120))
def test_rounding_of_the_reference_never_decides_a_tie(weights, total):
    shares = [weight / sum(weights) for weight in weights]
    assert largest_remainder(shares, total) == closest_counts(shares, total)


def test_the_seed_shuffles_and_a_plan_reads_back(package, tmp_path):
    benchmark = read_package(package).benchmark
    assert oracle_plan(benchmark, 1) == oracle_plan(benchmark, 1) != oracle_plan(benchmark, 2)
    assert base_plan(benchmark)[3] == PlanLine("coin", 3, "A hand tosses a coin.", None)
    for plan in (base_plan(benchmark), oracle_plan(benchmark), [PlanLine("cup", 9, 'Ä\u2028"b"\n')]):
        write_plan(tmp_path / "new/plan.jsonl", plan)
        assert read_plan(tmp_path / "new/plan.jsonl", benchmark) == plan


def test_every_problem_of_a_plan_is_named_by_line(package, tmp_path):
    good = {"scene_id": "coin", "repeat_index": 0, "prompt": "Toss.", "target": "heads"}
    faults = {
        "no scene 'die'": {"scene_id": "die"},
        "repeat_index -1": {"repeat_index": -1},
        "prompt is missing": {"prompt": None},
        "'edge' is none": {"target": "edge"},
        "is no outcome": {"target": "unreadable"},
        "line 1 has another": {"target": "tails"},
    }
    path = tmp_path / "plan.jsonl"
    path.write_text("\n".join(json.dumps(good | change) for change in [{}, {}, *faults.values()]))
    with pytest.raises(BadInput) as raised:
        read_plan(path, read_package(package).benchmark)
    for line, (words, problem) in enumerate(zip(faults, raised.value.problems, strict=True), 3):
        assert problem.line == line and words in problem.message
    path.write_text("\n")
    with pytest.raises(BadInput, match="empty"):
        read_plan(path, read_package(package).benchmark)
