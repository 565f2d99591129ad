import pandas as pd
import pytest

from evaluation.benchmark import Track
from evaluation.metrics import metrics_document
from evaluation.problems import Refusal
from evaluation.report import Report
from tests.support.answers import COIN, CUP, DIE, benchmark_of, verdicts_of

BENCHMARK = benchmark_of(COIN, DIE, CUP)
WHOLE = {"coin": "hhht", "die": ["1", "01", "NA", "NA"], "cup": ["in", "in", "nan", "unreadable"]}


def entry(document, track="calibration", run="a"):
    return document["tracks"][track]["models"][run]


def test_seventy_thirty_against_a_fair_coin_scores_twenty():
    document = metrics_document(benchmark_of(COIN, rollouts=50), verdicts_of(a={"coin": "h" * 35 + "t" * 15}))
    assert entry(document)["track_average"] == {"name": "calibration_tvd_percent", "value": 20.0}
    assert document["tracks"]["coverage"] == {"status": "ok", "blockers": [], "models": {}}


def test_the_document_has_the_released_shape():
    document = metrics_document(BENCHMARK, verdicts_of(a=WHOLE))
    metric = {"name": "coverage_percent", "value": 50.0}
    scene = {"model_or_lane": "a", "track": "coverage", "scene_id": "cup", "group": "collision"}
    scene |= {
        "expected_rollouts": 4,
        "valid_outcomes": 3,
        "null_observations": 1,
        "infrastructure_failures": 0,
    }
    assert entry(document, "coverage") == {
        "status": "ok",
        "blockers": [],
        "scenes": [{**scene, "status": "pass", "metric": metric}],
        "groups": {"collision": {"passing_scenes": 1, "scene_denominator": 1, "metric": metric}},
        "track_average": metric,
        "scene_pass_rate": {"passing_scenes": 1, "scene_denominator": 1, "value": 100.0},
    }
    assert [scene["metric"]["value"] for scene in entry(document)["scenes"]] == [25.0, 25.0]
    assert (document["schema_version"], document["status"]) == ("pawbench.metrics/v1", "ok")


@pytest.mark.parametrize(("readable", "status", "spr"), [(20, "pass", 100.0), (19, "fail", 0.0)])
def test_the_gate_is_twenty_outcomes(readable, status, spr):
    verdicts = verdicts_of(a={"coin": "h" * readable + "o" * (50 - readable)})
    found = entry(metrics_document(benchmark_of(COIN, rollouts=50, min_readable=20), verdicts))
    assert (found["scenes"][0]["status"], found["scene_pass_rate"]["value"]) == (status, spr)
    assert (found["track_average"] is None) == (status == "fail")


@pytest.mark.parametrize("coin", ["hhh", "hhh-", ["heads"] * 3 + [""]])
def test_a_missing_or_failed_rollout_blocks_its_run_on_its_track_alone(coin):
    document = metrics_document(BENCHMARK, verdicts_of(a={**WHOLE, "coin": coin}, b=WHOLE))
    assert document["blockers"] == ["calibration:infrastructure_failure:a:coin"]
    assert document["tracks"]["calibration"]["blockers"] == ["infrastructure_failure:a:coin"]
    blocked = entry(document)
    assert blocked["blockers"] == ["infrastructure_failure:coin"]
    assert (
        blocked["track_average"] is blocked["scene_pass_rate"] is blocked["groups"]["roll"]["metric"] is None
    )
    assert entry(document, "coverage")["status"] == entry(document, run="b")["status"] == "ok"


def test_indices_from_k_up_change_no_score():
    longer = verdicts_of(a={**WHOLE, "coin": "hhhtttt-"})
    assert metrics_document(BENCHMARK, longer) == metrics_document(BENCHMARK, verdicts_of(a=WHOLE))


def test_a_run_declared_for_some_scenes_has_cell_scores_only():
    document = metrics_document(BENCHMARK, verdicts_of(a={"coin": "hhht"}), {"a": ["coin"]})
    assert document["status"] == "ok" and document["tracks"]["coverage"]["models"] == {}
    assert [scene["metric"]["value"] for scene in entry(document)["scenes"]] == [25.0]
    assert entry(document)["track_average"] is entry(document)["scene_pass_rate"] is None


def test_the_leaderboard_and_the_null_take_full_runs_with_no_condition():
    runs = {"a": WHOLE, "best": {**WHOLE, "coin": "hhtt"}, "a+pe": WHOLE, "lora": {"coin": "hhhh"}}
    report = Report(BENCHMARK, verdicts_of(**runs), runs={**dict.fromkeys(["0", *runs]), "lora": ["coin"]})
    assert [score.run for score in report.leaderboard(Track.CALIBRATION)] == ["best", "a", "0"]
    assert report.null.observed == (25 + 12.5) / 2


def test_a_model_whose_name_ends_in_a_plus_is_on_the_leaderboard():
    report = Report(BENCHMARK, verdicts_of(**{"gen-4+": WHOLE}))
    assert [score.run for score in report.leaderboard(Track.CALIBRATION)] == ["gen-4+"]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (verdicts_of(a={"coin": ["edge"]}), "'edge' is not an answer of scene coin"),
        (verdicts_of(a={"wheel": "h"}), "has no scene 'wheel'"),
        (pd.concat([verdicts_of(a={"coin": "h"})] * 2), "more than one row for the rollout a::coin::r000"),
    ],
)
def test_a_table_that_does_not_fit_is_refused(table, message):
    with pytest.raises(Refusal, match=message):
        metrics_document(BENCHMARK, table)
