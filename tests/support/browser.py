"""Chromium, with every console error treated as a failure."""

import threading
import time

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.core.signals import request_finished, request_started
from playwright.sync_api import sync_playwright

from tests.support.installation import wait_until

DESKTOP = {"width": 1280, "height": 720}
PHONE = {"width": 390, "height": 844}


@pytest.fixture(scope="session")
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def console_errors():
    """A test that causes errors on purpose checks this list and clears it."""
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def requests_drained():
    """A closed tab's last request can still be running, and would deadlock with emptying the database."""
    serving = set()

    def started(**_):
        serving.add(threading.current_thread())

    def finished(**_):
        serving.discard(threading.current_thread())

    request_started.connect(started)
    request_finished.connect(finished)
    yield
    # For a request that has been sent, and that no thread has picked up yet.
    time.sleep(0.1)
    wait_until(lambda: not any(t.is_alive() for t in serving - {threading.current_thread()}), seconds=30)
    request_started.disconnect(started)
    request_finished.disconnect(finished)


@pytest.fixture
def new_page(browser, console_errors, requests_drained):
    """Opens a page with cookies and storage of its own, as another person's browser would."""
    contexts = []

    def open_page(**options):
        contexts.append(browser.new_context(**{"viewport": DESKTOP, **options}))
        page = contexts[-1].new_page()
        page.on("console", lambda message: message.type == "error" and console_errors.append(message.text))
        page.on("pageerror", lambda error: console_errors.append(str(error)))
        return page

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def page_for(new_page, live_server):
    """Opens a page on the live server that is already signed in as a user."""
    from django.conf import settings
    from django.test import Client

    def open_page(user, **options):
        client = Client()
        client.force_login(user)
        page = new_page(base_url=live_server.url, **options)
        name = settings.SESSION_COOKIE_NAME
        page.context.add_cookies(
            [{"name": name, "value": client.cookies[name].value, "url": live_server.url}]
        )
        return page

    return open_page


def assert_accessible(page):
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()
