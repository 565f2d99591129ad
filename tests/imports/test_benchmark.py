import pytest

from evaluation.formats.package import read_package
from evaluation.problems import Conflict
from pawannot.catalog import media
from pawannot.catalog.import_benchmark import import_benchmark
from pawannot.catalog.import_controls import import_controls
from pawannot.catalog.models import Benchmark, Control
from pawannot.judging.import_rows import import_rows
from tests.support.factories import make_run, png_bytes
from tests.support.packages import (
    COIN,
    CUP,
    assert_problems,
    problems_of,
    row,
    write,
    write_jsonl,
    write_package,
)

pytestmark = pytest.mark.django_db


@pytest.fixture
def folder(tmp_path):
    return write_package(tmp_path / "bench", rollouts=2)


def test_a_package_is_stored_whole_and_once(folder):
    benchmark = import_benchmark(folder=folder).subject
    assert benchmark.as_value() == read_package(folder).benchmark
    assert media.read(benchmark.scenes.get(name="cup").source_image) == png_bytes()
    make_run(benchmark)
    assert "unchanged" in import_benchmark(folder=folder).summary
    assert Benchmark.objects.get().scenes.count() == 2


def test_an_unused_benchmark_is_replaced(folder):
    import_benchmark(folder=folder)
    write_package(folder, [CUP | {"scene_id": "mug"}, COIN | {"action": "Spin it."}], rollouts=9)
    import_benchmark(folder=folder)
    assert Benchmark.objects.get().as_value() == read_package(folder).benchmark


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (
            lambda folder: write_package(folder, [COIN, CUP | {"outcome_labels": ["a"]}], rollouts=2),
            r"labels \(cup\)",
        ),
        (lambda folder: write_package(folder, [COIN], rollouts=2), r"list of scenes \(cup\)"),
        (lambda folder: write(folder / "images/source.png", png_bytes("red")), "source image"),
    ],
)
def test_a_benchmark_with_rollouts_is_frozen_and_a_change_needs_a_new_name(folder, change, named):
    benchmark = import_benchmark(folder=folder).subject
    before = benchmark.as_value()
    make_run(benchmark)
    change(folder)
    with pytest.raises(Conflict, match=f"{named}.*--name"):
        import_benchmark(folder=folder)
    import_benchmark(folder=folder, name="bench-2")
    assert Benchmark.objects.get(name="bench").as_value() == before


def test_a_rubric_can_be_mended_until_it_has_been_answered_by(folder, tmp_path):
    benchmark = import_benchmark(folder=folder).subject
    run = make_run(benchmark)
    write(folder / "rubrics/outcome/coin.yaml", "outcome_question: Which side?")
    import_benchmark(folder=folder)
    assert run.rollouts.filter(scene__outcome_rubric__question="Which side?").count() == 2
    import_rows(benchmark=benchmark, paths=[write_jsonl(tmp_path / "rows.jsonl", [row()])])
    write(folder / "rubrics/outcome/coin.yaml", "outcome_question: Which face?")
    with pytest.raises(Conflict, match=r"has verdicts.*outcome rubric \(coin\)"):
        import_benchmark(folder=folder)


@pytest.fixture
def with_variants(tmp_path):
    leaning = COIN | {"scene_id": "lean", "reference_distribution": {"heads": 1}}
    red = COIN | {"scene_id": "red", "outcome_labels": ["tails", "heads"]}
    return import_benchmark(folder=write_package(tmp_path / "bench", [COIN, leaning, red, CUP])).subject


def test_controls_go_in_once(with_variants, tmp_path):
    path = write(tmp_path / "controls.csv", "Base;Variant;Kind\ncoin;lean;Causal\ncoin;red;non-causal\n")
    import_controls(benchmark=with_variants, path=path)
    assert "2 already there" in import_controls(benchmark=with_variants, path=path).summary
    assert sorted(Control.objects.values_list("variant__name", "kind")) == [
        ("lean", "causal"),
        ("red", "non_causal"),
    ]


def test_a_pair_that_is_not_what_it_claims_is_refused_by_line(with_variants, tmp_path):
    lines = {
        "coin,red,causal": "references that differ",
        "coin,lean,non_causal": "only a cue",
        "coin,cup,causal": "same labels",
        "coin,coin,causal": "variant of itself",
        "coin,die,causal": "no scene 'die'",
        "coin,lean,other": "kind must be",
    }
    path = write(tmp_path / "controls.csv", "\n".join(["base,variant,kind", "coin,lean,causal", *lines]))
    assert_problems(
        problems_of(import_controls, benchmark=with_variants, path=path), list(enumerate(lines.values(), 3))
    )
    assert not Control.objects.exists()
