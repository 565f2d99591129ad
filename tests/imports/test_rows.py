import json

import pytest

from evaluation.problems import Conflict
from pawannot.catalog.models import Rollout, Run
from pawannot.judging.export_rows import row_lines
from pawannot.judging.import_rows import import_rows
from pawannot.judging.models import Judge, Verdict
from tests.support.factories import make_benchmark
from tests.support.packages import assert_problems, failed_row, problems_of, row, write, write_jsonl

pytestmark = pytest.mark.django_db


@pytest.fixture
def benchmark():
    return make_benchmark()


@pytest.fixture
def bring(benchmark, tmp_path):
    def bring_rows(*records, **options):
        return import_rows(
            benchmark=benchmark, paths=[write_jsonl(tmp_path / "rows.jsonl", records)], **options
        )

    return bring_rows


def answers():
    return list(Verdict.objects.order_by("rollout__repeat_index").values_list("answer", flat=True))


def test_an_export_has_all_that_was_imported_and_imports_again_unchanged(bring, benchmark, tmp_path):
    audit = {"status": "TRUSTED", "note": 'tab\t, "quote", back\\slash, é, 😀'}
    records = [
        row(0, trustworthiness_audit=audit, provenance={"tokens": 9}),
        row(1, None),
        failed_row(2),
        row(60),
    ]
    judge = bring(*records).subject
    exported = "".join(row_lines(judge, benchmark))
    lines = [json.loads(line) for line in exported.splitlines()]
    assert [{key: line[key] for key in line if "sample_id" not in key} for line in lines] == records
    again = import_rows(benchmark=benchmark, paths=[write(tmp_path / "again.jsonl", exported)])
    assert again.summary.endswith("the judge imported: 4 already there.")
    assert Verdict.objects.filter(trust="TRUSTED").count() == 1


def test_an_export_carries_the_benchmarks_notice(bring, benchmark):
    judge = bring(row()).subject
    benchmark.notice = "Simulated."
    assert json.loads("".join(row_lines(judge, benchmark)))["notice"] == "Simulated."


def test_a_contradiction_is_refused_with_the_files_own_problems_and_nothing_goes_in(bring):
    bring(row(0))
    problems = problems_of(bring, row(1, model_or_lane="other"), row(0, "tails"), row(2, "edge"))
    assert_problems(problems, [(2, "is heads, not tails"), (3, "'edge'")])
    assert (answers(), Run.objects.count(), Rollout.objects.count()) == (["heads"], 1, 1)
    bring(row(0, "tails"), judge_name="second")
    assert sorted(answers()) == ["heads", "tails"]


def test_a_rerun_mends_failures_and_a_failure_never_replaces_an_answer(bring):
    bring(failed_row(0), row(1))
    bring(row(0, "tails"), failed_row(1))
    assert answers() == ["tails", "heads"]


def test_rows_are_not_mixed_into_a_judge_with_an_endpoint(bring):
    Judge.objects.create(name="live", base_url="http://127.0.0.1:1/v1", model="some-vlm")
    with pytest.raises(Conflict, match="makes its own verdicts"):
        bring(row(), judge_name="live")


def test_a_plan_and_declared_scenes_hold_for_rows_too(bring, tmp_path):
    lines = [{"scene_id": "coin", "repeat_index": n, "prompt": "Tails.", "target": "tails"} for n in range(2)]
    bring(row(0), plan=write_jsonl(tmp_path / "plan.jsonl", lines), scenes=["coin"])
    assert list(Rollout.objects.values_list("target", flat=True)) == ["tails", "tails"]
    problems = problems_of(bring, row(0, "miss", scene_id="cup", track="coverage"))
    assert_problems(problems, [(1, "declared for coin only")])
