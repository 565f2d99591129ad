"""The sign-in and error pages, as a browser meets them."""

import pytest
from django.test import Client, RequestFactory
from django.views.defaults import server_error

from pawannot.accounts.invitations import invite
from tests.support.browser import DESKTOP, PHONE, assert_accessible
from tests.support.factories import make_user


def test_an_invitations_secret_is_in_no_referer(transactional_db, new_page, live_server):
    link = invite(user=make_user("tester-01"), actor=None)
    page = new_page(base_url=live_server.url)
    requests = []
    page.on("requestfinished", lambda request: requests.append(request))
    page.goto(link)
    for field in page.get_by_label("New password").all():
        field.fill("a long password")
    page.get_by_role("button", name="Save and sign in").click()
    page.wait_for_url("/label/")
    referers = {request.headers.get("referer", "") for request in requests}
    assert f"{live_server.url}/" in referers
    assert not any("invite" in referer for referer in referers)


@pytest.mark.parametrize("options", [{"viewport": DESKTOP}, {"viewport": PHONE, "color_scheme": "dark"}])
def test_forms_with_errors_and_error_pages_are_accessible(
    transactional_db, page_for, console_errors, options
):
    page = page_for(make_user("tester-01"), **options)
    for path in ("/login/", "/password/"):
        page.goto(path)
        for field in page.locator(".field input").all():
            field.fill("wrong")
        with page.expect_navigation():
            page.locator("main button").click()
        assert page.locator(".error, .errorlist").count()
        assert_accessible(page)
    for path, status in (("/nowhere/", 404), ("/invite/spent/", 404), ("/console/", 403)):
        assert page.goto(path).status == status
        assert_accessible(page)
    assert all(error.startswith("Failed to load resource") for error in console_errors)
    console_errors.clear()


@pytest.mark.django_db
def test_an_unknown_host_and_a_stale_form_are_explained():
    unknown_host = Client().get("/login/", headers={"host": "lab.example"})
    assert (unknown_host.status_code, "PAWANNOT_URL" in unknown_host.text) == (400, True)
    stale = Client(enforce_csrf_checks=True).post("/login/")
    assert (stale.status_code, "gone stale" in stale.text) == (403, True)


def test_the_server_error_page_needs_no_database():
    assert "Something went wrong" in server_error(RequestFactory().get("/")).text
