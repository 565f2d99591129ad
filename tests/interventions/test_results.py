import json

import pytest

from evaluation.exhibits.figure import render_drawing
from pawannot.catalog.models import Control, Rollout, Run
from pawannot.judging.models import Judge, Verdict
from pawannot.reports.choices import choose
from pawannot.reports.results import Results
from tests.support.browser import PHONE, assert_accessible
from tests.support.factories import make_benchmark, make_user

SIDES, COLOURS = ["left", "right"], ["green", "<b>$red$</b>", "blue"]
SCENES = {
    "upright": (SIDES, [0.5, 0.5]),
    "leaning": (SIDES, [1.0, 0.0]),
    "spinner": (COLOURS, [0.5, 0.3, 0.2]),
    "prize": (COLOURS, [0.5, 0.3, 0.2]),
    "cup": (["in_cup", "rim_then_out", "miss"], None),
}
# Each run's counts of each label, scene by scene. The rest of the 50 are unreadable.
RUNS = {
    "model": [(35, 15), (40, 10), (30, 10, 10), (10, 35, 5), (50, 0, 0)],
    "model+oracle": [(27, 23), (49, 1), (26, 14, 10), (10, 5, 0), (20, 20, 10)],
    "model+c2c": [(34, 16), (21, 29), (31, 10, 9), (27, 13, 10), (48, 2, 0)],
    "vlm+futures": [(50, 0), (50, 0), (50, 0, 0), (50, 0, 0), (45, 0, 0)],
    "model+lora-0": [(4, 46), (15, 35)],
    "model+lora-50": [(26, 24), (36, 14)],
    "model+lora-100": [(47, 3), (50, 0)],
}


@pytest.fixture
def benchmark(db):
    benchmark = make_benchmark(scenes=SCENES, rollouts=50, min_readable=20)
    scenes, judge = list(benchmark.scenes.order_by("position")), Judge.objects.create(name="judge")
    for name, cells in RUNS.items():
        share = name.partition("lora-")[2]
        tuned = {
            "training_outcome": "left",
            "training_share": share,
            "declared_scenes": ["upright", "leaning"],
        }
        run = Run.objects.create(benchmark=benchmark, name=name, **(tuned if share else {}))
        for scene, counts in zip(scenes, cells, strict=False):
            answers = [label for label, count in zip(scene.labels, counts, strict=True) for _ in range(count)]
            answers += ["unreadable"] * (50 - len(answers))
            target = scene.labels[0] if name == "model+oracle" else ""
            rollouts = Rollout.objects.bulk_create(
                Rollout(run=run, scene=scene, repeat_index=n, target=target) for n in range(50)
            )
            Verdict.objects.bulk_create(
                Verdict(judge=judge, rollout=r, answer=a) for r, a in zip(rollouts, answers, strict=True)
            )
    Control.objects.create(base=scenes[0], variant=scenes[1], kind="causal")
    Control.objects.create(base=scenes[2], variant=scenes[3], kind="non_causal")
    return benchmark


def document():
    return json.loads(json.dumps(Results(choose()).document(), allow_nan=False))


def compared(report, run):
    return next(
        each for each in report["comparisons"] if (each["run"], each["track"]) == (run, "calibration")
    )


def test_a_condition_is_compared_both_ways(benchmark):
    report = document()
    # TVDs are 20, 20, 10 and 40 in the base run, and 4, 2, 2 and a failed cell under the condition.
    oracle = compared(report, "model+oracle")
    assert oracle["own_scenes"]["difference"] == pytest.approx(8 / 3 - 22.5)
    assert (oracle["own_scenes"]["base"]["spr"], oracle["own_scenes"]["condition"]["spr"]) == (100, 75)
    assert (oracle["paired"]["scenes"], oracle["paired"]["difference"]) == (3, pytest.approx(-14))
    assert oracle["paired"]["interval"] == pytest.approx([-27.145, -0.855], abs=0.001)
    tuned = compared(report, "model+lora-50")
    assert (tuned["own_scenes"]["difference"], tuned["paired"]["difference"]) == (None, pytest.approx(-5))
    futures = compared(report, "vlm+futures")
    assert (futures["base"], futures["own_scenes"]["condition"]["average"]) == (None, pytest.approx(37.5))


def test_missing_and_failed_rollouts_do_not_follow_and_withhold_the_comparison(benchmark):
    assert document()["following"] == {"model+oracle": pytest.approx(100 * 132 / 250)}
    steered = Verdict.objects.filter(rollout__run__name="model+oracle", rollout__scene__name="upright")
    steered.filter(rollout__repeat_index=0).delete()
    steered.filter(rollout__repeat_index=1).update(answer="", failure_code="timeout")
    report = document()
    assert report["following"] == {"model+oracle": pytest.approx(100 * 130 / 250)}
    assert compared(report, "model+oracle")["paired"]["difference"] is None


def test_controls_and_training_curves(benchmark):
    report = document()
    readings = {(each["run"], each["kind"]): each["reading"] for each in report["controls"]}
    assert [readings[run, "causal"] for run in list(RUNS)[:3]] == ["incomplete", "follows", "wrong_way"]
    assert [readings[run, "non_causal"] for run in list(RUNS)[:3]] == ["swayed", "too_few", "not_swayed"]
    upright, leaning = report["training"]
    points = [
        (point["training_share"], point["generated_share"], point["tvd"]) for point in upright["points"]
    ]
    assert points == [(0, 8, 42), (50, 52, 2), (100, 94, 44)]
    assert (leaning["reference_share"], leaning["base"]["generated_share"]) == (100, 80)


def test_every_figure_draws_and_users_text_stays_text(benchmark):
    results = Results(choose())
    drawn = {
        each.name: render_drawing(each, results.origin, ["svg"])["svg"]
        for each in results.interventions.figures()
    }
    assert list(drawn) == ["conditions", "controls", "training"]
    assert b"&lt;b&gt;$red$" in drawn["controls"] and b"Swayed by the cue" in drawn["controls"]


@pytest.mark.parametrize(
    "options", [{}, {"viewport": PHONE, "color_scheme": "dark"}], ids=["desktop", "phone"]
)
def test_the_page(transactional_db, benchmark, page_for, options):
    Verdict.objects.filter(rollout__run__name="model+lora-50", rollout__scene__name="leaning").delete()
    page = page_for(make_user("tester-01", "researcher"), **options)
    page.goto("/results/interventions/")
    text = page.inner_text("main")
    for words in (
        "Better",
        "52.8",
        "Wrong way",
        "Swayed by the cue",
        "<b>$red$</b>",
        "Training share of left",
    ):
        assert words in text
    assert text.count("for want of a score: model+lora-50") == 1
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert_accessible(page)


def test_with_no_experiment_the_page_says_what_to_bring(db, client):
    make_benchmark()
    client.force_login(make_user("tester-01", "researcher"))
    assert "pawannot import controls" in client.get("/results/interventions/").text
    assert document()["following"] == {}
