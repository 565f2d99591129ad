import json
from dataclasses import replace

import pytest
from hypothesis import given, settings

import evaluation
from evaluation import Report, report_document, report_frames
from tests.support.answers import COIN, CUP, benchmark_of, coin_report, studies, verdicts_of, votes_of


@settings(max_examples=20)
@given(studies())
def test_the_order_of_rows_changes_nothing(study):
    benchmark, *tables = study
    shuffled = [table.sample(frac=1, random_state=1) for table in tables]
    assert json.dumps(report_document(Report(benchmark, *shuffled))) == json.dumps(
        report_document(Report(*study))
    )


@settings(max_examples=20)
@given(studies())
def test_the_names_of_labels_change_nothing(study):
    benchmark, *tables = study
    spellings = ("None", "true", "0", "nan")
    scenes = {name: replace(s, labels=spellings[: len(s.labels)]) for name, s in benchmark.scenes.items()}
    names = {
        old: new for s in benchmark.scenes.values() for old, new in zip(s.labels, spellings, strict=False)
    }
    renamed = [table.assign(answer=table["answer"].map(lambda old: names.get(old, old))) for table in tables]
    documents = [
        report_document(Report(*study)),
        report_document(Report(replace(benchmark, scenes=scenes), *renamed)),
    ]
    for document in documents:
        for matrix in document["agreement"]["confusion"].values():
            del matrix["answers"]
    assert documents[0] == documents[1]


@pytest.mark.parametrize(
    ("report", "path", "reason"),
    [
        (Report(benchmark_of(COIN)), "metrics", "there is no judge"),
        (Report(benchmark_of(COIN), verdicts_of()), "agreement", "there is no study"),
        (
            Report(benchmark_of(COIN), None, votes_of()),
            "agreement.alpha.within_scene",
            "no video has two votes",
        ),
        (coin_report("h", "h"), "agreement.clear.percent", "no video qualifies"),
        (coin_report("h", "h"), "agreement.alpha.by_scene.coin", "no video has two votes"),
        (coin_report("h", "h" * 7), "agreement.alpha.by_scene.coin", "only one answer was ever given"),
        (coin_report("h", "uuuuooo"), "agreement.alpha.within_scene", "only ever given one answer"),
        (coin_report("uu", "h" * 7, "t" * 7), "null.observed", "no scene passes"),
        (coin_report("uu", "h" * 7, "t" * 7), "human.audit.calibration.difference.mean", "no cell passes"),
        (
            Report(benchmark_of(CUP), verdicts_of(a={"cup": ["in"] * 4})),
            "null.p99",
            "no run has a calibration",
        ),
    ],
)
def test_what_cannot_be_had_is_null_with_a_reason(report, path, reason):
    value = document = json.loads(json.dumps(report_document(report), allow_nan=False))
    for key in path.split("."):
        value = value[key]
    assert value is None and reason in document["undefined"][path]
    assert all(len(frame) for frame in report_frames(report).values())


def test_every_public_name_is_there():
    assert all(getattr(evaluation, name).__name__ == name for name in dir(evaluation))
