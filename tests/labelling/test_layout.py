"""Vocabularies of every size fit, read well and get sensible keys."""

import json

import pytest
from playwright.sync_api import expect

from pawannot.annotation.models import Task
from pawannot.catalog.models import Benchmark, Scene
from tests.support.browser import PHONE, assert_accessible

LONGEST = [f"cat_enters_tabletop_area_without_object_{word:x<7}" for word in "abcdefghijk"]

OVERFLOWING = """() => [document.documentElement, ...document.querySelectorAll(".ballot, .ballot *")]
    .filter((box) => box.clientHeight)
    .filter((box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 4)
    .map((box) => box.id || box.className || box.tagName)"""


def study_with(study_of, vocabularies):
    """As wordy as the released scenes are, under the demo's notice."""
    study = study_of(rollouts=1, scenes={name: (labels, None) for name, labels in vocabularies.items()})
    Benchmark.objects.update(notice="The videos, votes and judge here are simulated.")
    for scene in Scene.objects.all():
        scene.action = "A hand enters from off-screen and slowly offers a small piece of food to the bird."
        scene.outcome_rubric["question"] = (
            f"Which label in {scene.labels} is visible "
            "as the first decisive result after the hand offers food?"
        )
        scene.save()
    return study


def assert_on_one_screen(page):
    assert page.evaluate(OVERFLOWING) == []
    for part in (page.locator("#no-outcome"), page.locator("#hint"), page.locator(".tools")):
        box = part.bounding_box()
        assert box["y"] + box["height"] <= 720
    assert page.locator("#stage").bounding_box()["height"] > 480


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_eleven_of_the_longest_labels_fit_on_one_screen(study_of, desk_for, scheme):
    assert {len(label) for label in LONGEST} == {47}
    desk = desk_for(study_with(study_of, {"cat": LONGEST}), color_scheme=scheme)
    desk.watch()
    expect(desk.page.locator("#question")).to_have_text(
        "Which label is visible as the first decisive result after the hand offers food?"
    )
    assert_on_one_screen(desk.page)
    assert_accessible(desk.page)


def test_the_wordiest_released_vocabulary_of_each_size_fits_on_one_screen(study_of, desk_for, shared):
    scenes = json.loads((shared / "data/pawbench/vocabularies.json").read_text())
    wordiest_last = sorted((scene["labels"] for scene in scenes), key=lambda labels: len("".join(labels)))
    largest = {f"of-{len(labels)}": labels for labels in wordiest_last}
    desk = desk_for(study_with(study_of, largest))
    for _ in largest:
        desk.watch()
        assert_on_one_screen(desk.page)
        desk.press("u")
    desk.expect_heading("Nothing left to label")


def test_on_a_phone_the_clip_stays_in_view_above_every_answer(study_of, desk_for):
    desk = desk_for(study_with(study_of, {"cat": LONGEST}), viewport=PHONE, has_touch=True, is_mobile=True)
    last = desk.page.get_by_role("button", name="Out of schema")
    last.scroll_into_view_if_needed()
    expect(desk.page.locator("#stage")).to_be_in_viewport(ratio=1)
    assert desk.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert last.bounding_box()["height"] >= 44
    assert_accessible(desk.page)


@pytest.mark.parametrize(
    ("labels", "key", "reads", "answer"),
    [
        ([f"sum_{n}" for n in range(2, 13)], "7", "Sum 7", "sum_7"),
        ([f"sum_{n}" for n in range(2, 13)], "b", "Sum 12", "sum_12"),
        (["bin_0", "bin_1"], "0", "Bin 0", "bin_0"),
        (["NA", "01", "1", "true"], "2", "01", "01"),
        (["on_edge", "on edge"], "1", "on_edge", "on_edge"),
        (["<img src=x>", "__proto__"], "1", "<img src=x>", "<img src=x>"),
    ],
)
def test_a_key_gives_the_label_that_it_is_shown_beside(study_of, desk_for, labels, key, reads, answer):
    desk = desk_for(study_with(study_of, {"scene": labels}))
    expect(desk.page.locator(f"[aria-keyshortcuts='{key}']")).to_have_text(key.upper() + reads)
    desk.answer(key)
    desk.expect_heading("Nothing left to label")
    assert Task.objects.get().answer == answer


def test_the_page_loads_under_47_kb_of_javascript(study_of, desk_for):
    page = desk_for(study_of()).page
    sizes = page.evaluate("""() => performance.getEntriesByType("resource")
        .filter((entry) => entry.name.endsWith(".js")).map((entry) => entry.decodedBodySize)""")
    assert min(sizes) > 0
    assert sum(sizes) < 47_000
