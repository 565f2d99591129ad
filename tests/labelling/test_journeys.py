"""From the link that someone is sent to their last clip."""

from playwright.sync_api import expect

from pawannot.accounts.invitations import invite
from pawannot.annotation.batches import create_batch, set_state
from pawannot.annotation.crowd import open_to_crowd
from pawannot.annotation.known_clips import add_known_clip
from pawannot.annotation.models import Seat, Task, Vote
from pawannot.catalog.models import Rollout
from pawannot.jobs.worker import work_until_done
from tests.support.browser import PHONE, assert_accessible
from tests.support.desk import Desk
from tests.support.factories import SCENES, make_user
from tests.support.labelling import Labeller, expire_leases, open_batch


def answers():
    return {str(task.public_id): task.answer for task in Task.objects.exclude(answer="")}


def test_an_annotator_works_from_invitation_to_sign_out_by_keyboard(
    annotator, study_of, new_page, live_server
):
    open_batch(study_of(rollouts=2, scenes=SCENES), [annotator])
    page = new_page(base_url=live_server.url)
    desk = Desk(page)
    page.goto(invite(user=annotator, actor=None))
    assert_accessible(page)
    page.get_by_label("Name").focus()
    for _ in range(2):
        desk.press("Tab")
        page.keyboard.type("a long password")
    desk.press("Enter")

    expect(desk.rubric).to_contain_text("Read the last frame.")
    assert_accessible(page)
    desk.begin()
    expect(page.locator("#answered")).to_have_text("0 of 4 clips")
    first = desk.answer("1")
    expect(desk.rubric).to_be_hidden()
    second = desk.answer("u")
    desk.begin()
    third = desk.answer("x")
    expect(page.locator("#answered")).to_have_text("3 of 4 clips")
    desk.watch()
    assert_accessible(page)
    fourth = desk.task_id()
    page.locator("#labels button").first.focus()
    desk.press("Enter")

    desk.expect_heading("Nothing left to label")
    desk.expect_saving("All saved")
    assert_accessible(page)
    last_label = Task.objects.get(public_id=fourth).rollout.scene.labels[0]
    first_label = Task.objects.get(public_id=first).rollout.scene.labels[0]
    assert answers() == {first: first_label, second: "unreadable", third: "out_of_schema", fourth: last_label}
    assert all(task.milliseconds > 0 for task in Task.objects.all())
    page.get_by_role("button", name="Sign out").press("Enter")
    desk.expect_heading("Sign in")
    assert_accessible(page)


def test_a_crowd_worker_joins_by_touch_and_leaves_with_a_code(study_of, new_page, live_server):
    batch = create_batch(study=study_of(), annotators=[], actor=None)
    work_until_done("clip", batch.id)
    link = open_to_crowd(batch=batch, quota=2, completion_code="C0DE42", actor=None)
    page = new_page(base_url=live_server.url, viewport=PHONE, has_touch=True, is_mobile=True)
    desk = Desk(page)
    page.goto(f"{link}?PROLIFIC_PID=5f3a&STUDY_ID=77")
    assert_accessible(page)
    page.get_by_role("button", name="Start").tap()
    desk.rubric.get_by_role("button", name="Continue").tap()
    for answer in ("Heads", "Tails"):
        assert "C0DE42" not in page.content()
        page.get_by_role("button", name=answer, exact=True).tap()

    expect(page.locator("#completion-code")).to_have_text("C0DE42")
    assert_accessible(page)
    assert sorted(answers().values()) == ["heads", "tails"]
    assert batch.members.get().participant_id == "5f3a"
    page.get_by_role("button", name="Sign out").tap()
    page.get_by_role("link", name="Stay signed in").tap()
    expect(page.locator("#completion-code")).to_have_text("C0DE42")


def test_practice_explains_a_wrong_answer_and_gives_a_second_try(study_of, desk_for):
    study = study_of(rollouts=2)
    known = {"kind": "practice", "answer": "tails", "explanation": "See the <b>rim</b>."}
    add_known_clip(study=study, rollout=Rollout.objects.first(), actor=None, **known)
    desk = desk_for(study)
    review = desk.page.locator("#review")

    desk.answer("1")
    expect(review).to_contain_text("Not quite: it is “Tails”. See the <b>rim</b>.")
    assert_accessible(desk.page)
    desk.press("2", "Enter")
    expect(desk.rubric).to_contain_text("second and last try")
    desk.answer("2")
    expect(review).to_contain_text("Right.")
    desk.press("Enter")
    expect(desk.rubric).to_contain_text("The practice is over")
    desk.answer("1")
    desk.expect_heading("Nothing left to label")
    assert list(Task.objects.order_by("id").values_list("answer", flat=True)) == ["heads", "tails", "heads"]
    assert Vote.objects.count() == 1


def test_going_back_corrects_a_vote_even_after_a_reload(study_of, desk_for):
    desk = desk_for(study_of())
    first, second = desk.answer("1"), desk.answer("1")
    desk.expect_saving("All saved")
    desk.open()
    third = desk.task_id()
    desk.press("Backspace", "Backspace")
    expect(desk.page.locator("#review")).to_contain_text("You answered “Heads”.")
    assert desk.answer("2") == first
    assert desk.task_id() == third
    desk.expect_saving("All saved")
    assert answers() == {first: "tails", second: "heads"}
    assert Vote.objects.count() == 3
    expect(desk.page.locator("#answered")).to_have_text("2 of 3 clips")


def test_a_clip_that_will_not_play_is_reported_and_gets_no_vote(
    annotator, study_of, page_for, failed_requests
):
    open_batch(study_of(rollouts=1), [annotator])
    page = page_for(annotator)
    page.route("**/video/", lambda route: route.fulfill(body="not a video", content_type="video/mp4"))
    desk = Desk(page).open()
    expect(page.get_by_text("This clip could not be played.")).to_be_visible()
    desk.press("e", "1", "p")
    assert_accessible(page)
    page.keyboard.type("grey for 1 hour\n")
    desk.expect_heading("Nothing left to label")
    assert list(Task.objects.values_list("problem", "answer")) == [("grey for 1 hour", "")]
    assert Seat.objects.get().annotator is None


def test_a_newcomer_with_no_batch_is_not_told_that_they_are_finished(annotator, study_of, page_for):
    desk = Desk(page_for(annotator))
    desk.page.goto("/label/")
    desk.expect_heading("No clips for you yet")
    assert_accessible(desk.page)
    open_batch(study_of(rollouts=1), [annotator])
    desk.begin().answer("1")
    desk.expect_heading("Nothing left to label")


def test_waiting_is_not_finished_and_carries_on_by_itself(annotator, study_of, page_for):
    colleague = make_user("tester-02")
    open_batch(study_of(rollouts=1), [annotator, colleague])
    Labeller(colleague).task()
    desk = Desk(page_for(annotator))
    desk.page.goto("/label/")
    desk.expect_heading("Waiting for more clips")
    assert_accessible(desk.page)
    expire_leases(colleague)
    desk.begin().answer("1")
    desk.expect_heading("Nothing left to label")


def test_a_paused_batch_takes_its_clips_off_the_page(annotator, study_of, desk_for):
    study = study_of()
    desk = desk_for(study)
    set_state(batch=study.batches.get(), state="paused", actor=None)
    voted = desk.answer("1")
    expect(desk.page.get_by_text("An admin has paused the batch.").first).to_be_visible()
    assert answers() == {voted: "heads"}
