"""An admin in Chromium, from an empty home to a report, with no terminal."""

import shutil

from playwright.sync_api import expect

from evaluation.paweval.settings import JudgeSettings
from evaluation.vlm import Endpoint
from pawannot.accounts.models import User
from pawannot.annotation.models import Batch
from pawannot.judging.judges import configure_judge
from tests.support.console import write_rollouts
from tests.support.console_pages import do_jobs, follow, press, see
from tests.support.endpoint import LoopbackEndpoint
from tests.support.labelling import Labeller
from tests.support.packages import write_package


def upload_data(page, folder):
    page.goto("/")
    see(page, "Five steps")
    follow(page, "Upload a benchmark")
    see(page, "Benchmark folder")
    page.get_by_label("Benchmark folder").set_input_files(
        write_package(folder / "tosses", rollouts=3, min_readable=1)
    )
    press(page, "Upload and import")
    see(page, "the import is checking them")
    do_jobs("upload")
    follow(page, "Next: upload rollouts")
    see(page, "Rollouts folder")
    videos = write_rollouts(folder / "generator-a", rollouts=3)
    (videos / "cup/r002.mp4").write_bytes(b"cut short")
    shutil.copy(videos / "cup/r000.mp4", videos / "cup/r001.mp4")
    page.get_by_label("Rollouts folder").set_input_files(videos)
    press(page, "Upload and import")
    expect(page.get_by_text("the import is checking them")).to_be_visible()
    do_jobs("upload")
    see(page, "cup/r002.mp4")
    follow(page, "See the run")
    see(page, "2 identical, 1 failed")
    follow(page, "coin")
    page.wait_for_function("() => document.querySelector('video')?.videoWidth === 96")
    see(page, "Flick the coin.")
    follow(page, "Data")
    see(page, "Imported, with warnings")


def create_study(page):
    follow(page, "Studies")
    follow(page, "Create a study")
    page.get_by_label("Whole cells").check()
    see(page, "so 10 cannot be drawn")
    page.get_by_label("Every video").check()
    expect(page.locator(".figures dd").nth(1)).to_have_text("35")
    page.get_by_label("Name").fill("pilot")
    press(page, "Create study")
    see(page, "Labelling starts with a batch")
    follow(page, "choose practice and gold clips")
    follow(page, "Choose clips")
    for kind in ("practice", "gold"):
        see(page, "Its answer")
        page.get_by_label("heads").check()
        with page.expect_navigation():
            press(page, f"Use as {kind}")
    follow(page, "Practice and gold")
    see(page, "1 practice and 1 gold clip")
    page.get_by_label("Gold rate").fill("100")
    press(page, "Save")
    see(page, "Saved.")


def invite_and_open_batch(page):
    follow(page, "People")
    page.get_by_label("Names, one a line").fill("\n".join(f"tester-{n:02d}" for n in range(8)) + "\n\n")
    press(page, "Make invitation links")
    see(page, "This is shown only now")
    with page.expect_download() as download:
        follow(page, "Download CSV")
    assert download.value.path().read_text("utf-8-sig").count("/invite/") == 8
    press(page, "Done")
    press(page, "Manage tester-07")
    see(page, "Names, one a line")
    press(page, "Issue an API token")
    expect(page.locator("#secret-text")).not_to_be_empty()
    press(page, "Done")
    see(page, "1 token")

    follow(page, "Studies")
    follow(page, "Open a batch")
    see(page, "Every video needs seven")
    press(page, "Tick all")
    for name in ("tester-06", "tester-07"):
        page.get_by_label(name).uncheck()
    press(page, "Open the batch")
    see(page, "This batch cannot reach seven votes")
    press(page, "Tick all")
    press(page, "Add to the batch")
    see(page, "Members updated.")
    expect(page.get_by_text("cannot reach")).to_be_hidden()
    press(page, "Make a crowd link")
    see(page, "The crowd link is ready.")
    assert Batch.objects.get().join_code in page.get_by_label("Crowd link").input_value()
    for button in ("Pause", "Resume"):
        with page.expect_navigation():
            press(page, button)
    do_jobs("clip")


def watch_the_labelling(page):
    labellers = [Labeller(user) for user in User.objects.filter(role="annotator").order_by("name")]
    follow(page, "pilot")
    see(page, "0 of 21 votes")
    for labeller in labellers[:3]:
        labeller.vote(labeller.task())
    # After practice, each is given the gold clip and then the same real one.
    for labeller, (_, task) in [(labeller, labeller.ask(2)["tasks"]) for labeller in labellers[:3]]:
        labeller.report(task)
    see(page, "3 annotators reported")
    press(page, "Retry")
    see(page, "The clip is back in the queue.")
    for labeller in labellers[:7]:
        labeller.label_everything()
    follow(page, "Annotators")
    page.get_by_role("row", name="tester-00").get_by_role("button", name="Exclude").click()
    page.get_by_label("Reason").fill("Too quick")
    see(page, "Exclude tester-00?")
    press(page, "Exclude")
    see(page, "Too quick")
    labellers[7].label_everything()
    press(page, "Undo")
    see(page, "counts again")
    follow(page, "Board")
    see(page, "21 of 21 votes")


def run_the_judge(page, endpoint):
    follow(page, "Start a judge")
    see(page, "No judge is configured yet")
    configure_judge(name="test-vlm", settings=JudgeSettings(Endpoint(endpoint.url, "test-vlm")))
    page.reload()
    press(page, "Start judging")
    see(page, "Queued")
    press(page, "Stop")
    see(page, "A start would judge")
    assert endpoint.calls == []
    press(page, "Start judging")
    expect(page.get_by_text("Queued")).to_be_visible()
    do_jobs("verdict")
    expect(page.locator(".stats dd").first).to_have_text("5")


def test_from_an_empty_home_to_a_report(page, tmp_path):
    upload_data(page, tmp_path)
    create_study(page)
    invite_and_open_batch(page)
    watch_the_labelling(page)
    with LoopbackEndpoint() as endpoint:
        run_the_judge(page, endpoint)
    follow(page, "Audit log")
    see(page, "Excluded tester-00 from pilot: Too quick")
    follow(page, "Studies")
    see(page, "Complete")
    follow(page, "pilot")
    see(page, "3 of 3; 95% interval")
    follow(page, "Batch 1")
    press(page, "Close batch")
    with page.expect_navigation():
        press(page, "Close batch")
    assert Batch.objects.get().state == "closed"
    follow(page, "pilot")
    follow(page, "Report")
    see(page, "generator-a")
