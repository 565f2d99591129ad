"""The console in Chromium, when things go wrong."""

import re

from playwright.sync_api import expect

from pawannot.catalog.models import Rollout
from pawannot.uploads.models import StagedFile
from tests.support.console import write_rollouts
from tests.support.console_pages import do_jobs, follow, press, see
from tests.support.factories import make_benchmark
from tests.support.installation import wait_until

LAST_TWO_FILES = re.compile("/files/[23]/$")


def test_an_upload_outlasts_a_break_and_a_reload(page, console_errors, tmp_path):
    make_benchmark(rollouts=2)
    videos = write_rollouts(tmp_path / "generator-a")
    (videos / ".DS_Store").write_bytes(b"stray")

    def upload():
        page.get_by_label("Rollouts folder").set_input_files(videos)
        press(page, "Upload and import")

    page.route(LAST_TWO_FILES, lambda route: route.abort())
    page.goto("/console/uploads/new/videos/")
    upload()
    wait_until(lambda: page.title() and StagedFile.objects.filter(received=True).count() == 2)
    follow(page, "Data")
    follow(page, "Videos generator-a")
    see(page, "2 of 4")
    follow(page, "Resume")
    sent = set()
    page.on("request", lambda request: request.method == "PUT" and sent.add(request.url.split("/")[-2]))
    upload()
    expect(page.get_by_text("Trying again")).to_be_visible()
    page.unroute(LAST_TWO_FILES)
    expect(page.get_by_text("All 4 files arrived")).to_be_visible()
    do_jobs("upload")
    assert (sent, Rollout.objects.exclude(video=None).count()) == ({"2", "3"}, 4)
    assert all("ERR_FAILED" in error for error in console_errors)
    console_errors.clear()


def test_a_refusal_is_shown_as_text_and_keeps_what_was_typed(page, console_errors, tmp_path):
    (tmp_path / "<b>.csv").write_text("name\nadmin\n")
    page.goto("/console/people/")
    page.get_by_label("Names, one a line").fill("tester-01")
    page.get_by_label("Or a table").set_input_files(tmp_path / "<b>.csv")
    press(page, "Make invitation links")
    see(page, "<b>.csv:2: There is already a user named 'admin'.")
    expect(page.get_by_label("Names, one a line")).to_have_value("tester-01")
    assert ["400" in error for error in console_errors] == [True]
    console_errors.clear()
