import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from playwright.sync_api import expect

from pawannot.annotation.models import Panel, Seat, Study
from pawannot.catalog.models import Rollout
from pawannot.judging.models import Judge, Verdict
from pawannot.web.results.page import TABS
from tests.support.browser import PHONE, assert_accessible
from tests.support.factories import make_benchmark, make_run, make_user
from tests.support.results import AWKWARD, NOTICE, make_results, mismatch

pytestmark = pytest.mark.django_db


@pytest.fixture
def researcher(client):
    client.force_login(make_user("researcher", "researcher"))
    return client


def every_page():
    return [
        *TABS,
        "run/?run=generator-a",
        "cell/?run=generator-a&scene=coin",
        f"clips/{mismatch().rollout_id}/",
    ]


def test_every_page_opens_however_little_there_is(researcher):
    def open_all():
        assert {researcher.get(f"/results/{tab}").status_code for tab in TABS} == {200}

    open_all()
    benchmark = make_benchmark()
    open_all()
    make_run(benchmark, videos=False)
    study = Study.objects.create(name="empty", benchmark=benchmark, sampling="all")
    open_all()
    rollout = Rollout.objects.first()
    Panel.objects.create(study=study, rollout=rollout)
    Verdict.objects.create(judge=Judge.objects.create(name="j"), rollout=rollout, failure_code="timeout")
    open_all()
    assert "(1 timeout, 4 not judged)" in researcher.get("/results/").text
    assert "Failed: timeout" in researcher.get(f"/results/clips/{rollout.id}/").text
    assert "Blocked" in researcher.get("/results/cell/?run=generator-a&scene=coin").text


def test_pages_show_the_notice_and_no_names_and_keep_text_as_text(researcher):
    make_results(first_label=AWKWARD)
    for page in every_page():
        html = researcher.get(f"/results/{page}").text
        assert NOTICE in html and "tester-" not in html and "<b>x</b>" not in html and "<i>lands" not in html


def test_the_number_of_queries_does_not_grow_with_the_data(researcher):
    def queries():
        counts = []
        for page in pages * 2:
            with CaptureQueriesContext(connection) as captured:
                researcher.get(f"/results/{page}")
            counts.append(len(captured))
        return counts[len(pages) :]

    study, pages = make_results(videos=False), every_page()
    few = queries()
    for rollout in make_run(study.benchmark, "generator-b", videos=False).rollouts.all():
        Verdict.objects.create(judge=Judge.objects.get(), rollout=rollout, answer="unreadable")
        Seat.objects.create(panel=Panel.objects.create(study=study, rollout=rollout), number=1, panel_size=7)
    assert queries() == few


@pytest.mark.parametrize("page", ["?study=none", "?judge=%00", "run/?run=none", "cell/", f"clips/{10**30}/"])
def test_what_is_not_there_is_not_found(researcher, page):
    make_results(videos=False)
    assert researcher.get(f"/results/{page}").status_code == 404


def test_researchers_cannot_rule(researcher):
    make_results(videos=False)
    assert researcher.post(f"/results/panels/{mismatch().id}/ruling/", {"answer": "tails"}).status_code == 403


@pytest.mark.django_db(transaction=True)
def test_from_the_leaderboard_down_to_a_clip_and_a_ruling(page_for):
    make_results(run=AWKWARD)
    page = page_for(make_user("admin", "admin"))
    page.goto("/results/")
    page.get_by_role("group", name="TVD by scene").get_by_role("link", name="17").click()
    page.get_by_role("link", name="r001").click()
    expect(page.get_by_text("It <i>lands</i> flat.")).to_be_visible()
    expect(page.get_by_role("cell", name="tester-")).to_have_count(7)
    expect(page.locator("video")).to_have_js_property("videoWidth", 96, timeout=60_000)

    page.get_by_role("link", name="Review", exact=True).click()
    page.get_by_label("Ruling").select_option("Not ruled on")
    page.get_by_role("button", name="Filter").click()
    page.get_by_role("link", name="Start reviewing").click()
    page.get_by_label("Your answer").select_option("tails")
    page.get_by_role("button", name="Save ruling").click()
    expect(page.get_by_role("link", name="3 left")).to_be_visible()
    assert mismatch().ruling.answer == "tails"
    page.get_by_role("link", name="Next").click()
    expect(page.get_by_text("Panel undecided")).to_be_visible()


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("options", [{}, {"viewport": PHONE, "color_scheme": "dark"}])
def test_every_page_is_accessible_and_fits_the_screen(page_for, options):
    make_results()
    page = page_for(make_user("admin", "admin"), **options)
    for path in every_page():
        page.goto(f"/results/{path}")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), path
        assert_accessible(page)
