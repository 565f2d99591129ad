"""Moving through the console in Chromium."""

from playwright.sync_api import expect

from pawannot.jobs.models import Job
from pawannot.jobs.worker import work_until_done
from tests.support.browser import assert_accessible

# Generous, for a busy machine.
expect.set_options(timeout=30_000)


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def see(page, text):
    """Wait for the text, and check the page that shows it."""
    expect(page.get_by_text(text).first).to_be_visible()
    page.wait_for_load_state()
    assert_accessible(page)


def do_jobs(kind):
    for group in set(Job.objects.filter(kind=kind).values_list("group", flat=True)):
        work_until_done(kind, group)
