"""No vote is lost, whatever happens between the key and the server."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from pawannot.annotation.batches import set_state
from pawannot.annotation.models import Task, Vote
from tests.support.browser import assert_accessible
from tests.support.desk import Desk
from tests.support.factories import make_user

pytestmark = pytest.mark.usefixtures("failed_requests")

PASSWORD = "a long password"


def votes():
    return list(Vote.objects.order_by("id").values_list("answer", flat=True))


def sign_in(page, user):
    user.set_password(PASSWORD)
    user.save()
    page.get_by_label("Name").fill(user.name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()


def test_votes_cast_offline_are_sent_in_order_when_the_connection_returns(study_of, desk_for):
    desk = desk_for(study_of(rollouts=5))
    desk.wait_for_clips(4)
    desk.page.context.set_offline(True)
    for key in "21ux":
        desk.answer(key)
    desk.expect_heading("No more clips are loaded")
    desk.expect_saving("4 not sent")
    assert_accessible(desk.page)
    assert votes() == []

    desk.page.context.set_offline(False)
    desk.expect_saving("All saved")
    assert votes() == ["tails", "heads", "unreadable", "out_of_schema"]
    desk.answer("1")
    desk.expect_heading("Nothing left to label")


def test_unsent_votes_outlive_a_reload_and_a_closed_tab(study_of, desk_for):
    desk = desk_for(study_of())
    context = desk.page.context
    context.route("**/vote/", lambda route: route.abort())
    desk.page.on("dialog", lambda warning: warning.accept())
    desk.answer("1")
    desk.answer("1")
    desk.press("Backspace")
    desk.answer("2")
    desk.page.reload()
    desk.expect_saving("2 not sent")
    desk.page.close()

    context.unroute("**/vote/")
    later = Desk(context.new_page()).open()
    later.expect_saving("All saved")
    assert votes() == ["heads", "tails"]


@pytest.mark.parametrize(("status", "body"), [(200, "<h1>Hotel Wi-Fi</h1>"), (404, "No route"), (503, "{}")])
def test_a_reply_that_is_no_receipt_keeps_the_vote(study_of, desk_for, status, body):
    desk = desk_for(study_of())
    desk.page.route("**/vote/", lambda route: route.fulfill(status=status, body=body))
    desk.answer("1")
    desk.expect_saving("1 not sent")
    desk.page.unroute("**/vote/")
    desk.expect_saving("All saved")
    assert votes() == ["heads"]


def test_a_vote_whose_receipt_is_lost_counts_once(study_of, desk_for):
    desk = desk_for(study_of())
    desk.page.route("**/vote/", lambda route: (route.fetch(), route.abort()))
    desk.answer("1")
    desk.expect_saving("1 not sent")
    desk.page.unroute("**/vote/")
    desk.expect_saving("All saved")
    assert votes() == ["heads"]


def test_votes_wait_for_their_own_annotator_to_sign_in_again(annotator, study_of, desk_for):
    desk = desk_for(study_of())
    page = desk.page
    desk.wait_for_clips(3)
    Session.objects.all().delete()
    desk.answer("2")
    desk.expect_saving("1 not sent")
    page.get_by_role("link", name="Sign in again").click()

    sign_in(page, make_user("tester-02"))
    desk.expect_heading("No clips for you yet")
    desk.expect_saving("All saved")
    assert votes() == []
    page.get_by_role("button", name="Sign out").click()

    sign_in(page, annotator)
    desk.begin()
    assert votes() == ["tails"]


def test_an_open_page_never_acts_as_whoever_signs_in_next(study_of, desk_for):
    desk = desk_for(study_of())
    desk.watch()
    other_tab = desk.page.context.new_page()
    other_tab.goto("/login/")
    sign_in(other_tab, make_user("tester-02"))
    Desk(other_tab).expect_heading("No clips for you yet")
    desk.press("1")
    expect(desk.page.get_by_text("You are signed out.")).to_be_visible()
    desk.expect_saving("1 not sent")


def test_an_alert_moves_no_answer_from_under_the_pointer(study_of, desk_for):
    desk = desk_for(study_of())
    desk.page.route("**/vote/", lambda route: route.abort())
    before = desk.first_answer.bounding_box()
    desk.answer("1")
    expect(desk.page.get_by_text("The server cannot be reached.")).to_be_visible()
    assert desk.first_answer.bounding_box() == before


def test_two_tabs_share_one_outbox(study_of, desk_for):
    one = desk_for(study_of())
    context = one.page.context
    other = Desk(context.new_page()).open()
    context.route("**/vote/", lambda route: route.abort())
    first = one.answer("1")
    other.expect_saving("1 not sent")
    second = other.answer("2")
    one.expect_saving("2 not sent")
    assert len({first, second, one.task_id()}) == 3
    context.unroute("**/vote/")
    one.expect_saving("All saved")
    other.expect_saving("All saved")
    assert votes() == ["heads", "tails"]


def test_a_refused_vote_stays_in_view_until_it_is_sent_again_or_discarded(study_of, desk_for):
    study = study_of(rollouts=1)
    desk = desk_for(study)
    refusal = desk.page.locator("#refusal")

    def correct_in_closed_batch(key):
        desk.expect_saving("All saved")
        set_state(batch=study.batches.get(), state="closed", actor=None)
        desk.press("Backspace")
        desk.answer(key)
        desk.expect_saving("1 refused")

    desk.answer("1")
    correct_in_closed_batch("2")
    desk.page.reload()
    expect(refusal).to_contain_text("“Tails” to a clip of Coin was not saved. This batch has closed")
    assert_accessible(desk.page)
    set_state(batch=study.batches.get(), state="open", actor=None)
    refusal.get_by_role("button", name="Send again").click()

    correct_in_closed_batch("u")
    refusal.get_by_role("button", name="Discard").click()
    desk.expect_saving("All saved")
    desk.press("Backspace")
    expect(desk.page.locator("#review")).to_contain_text("You answered “Tails”.")
    assert votes() == ["heads", "tails"]


def test_with_the_storage_full_the_page_stays_on_the_clip_and_says_so(study_of, desk_for):
    desk = desk_for(study_of())
    desk.page.evaluate("""() => {
        for (let size = 1 << 22, n = 0; size; n++)
            try { localStorage.setItem(n, "x".repeat(size)) } catch { size >>= 1 }
    }""")
    assert desk.answer("1") == desk.task_id()
    expect(desk.page.get_by_text("storage is full")).to_be_visible()
    assert not Task.objects.exclude(answer="").exists()
