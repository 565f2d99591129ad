import csv
import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook

from evaluation.limits import MOST_INVITATIONS
from pawannot.accounts.invitations import invited_user
from pawannot.accounts.models import User
from pawannot.accounts.tokens import token_holder
from tests.support.factories import make_user


def holder_of(link):
    return invited_user(link.split("/")[-2])


def as_workbook(rows):
    workbook, content = Workbook(), io.BytesIO()
    for row in rows:
        workbook.active.append(row)
    workbook.save(content)
    return content.getvalue()


def test_pasted_names_get_links_and_a_table_that_no_spreadsheet_runs(admin, settings):
    settings.PUBLIC_URL = "http://labels.example"
    reply = admin.call("post", "invitations/", {"names": [" tester-01 ", "=1+1"]})
    assert [holder_of(made["link"]).name for made in reply["invitations"]] == ["tester-01", "=1+1"]
    rows = list(csv.DictReader(io.StringIO(reply["csv"])))
    assert [row["name"] for row in rows] == ["tester-01", "'=1+1"]
    assert rows[0]["link"].startswith("http://labels.example/invite/")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("people.csv", "Name;Role\r\ntestér-01;\r\n\r\n007;Researcher\r\n".encode("utf-8-sig")),
        ("people.xlsx", as_workbook([["Username", "role"], ["testér-01"], ["007", "researcher"]])),
    ],
    ids=["csv", "xlsx"],
)
def test_a_table_of_people(admin, name, content):
    reply = admin.call(
        "post", "invitations/", {"table": SimpleUploadedFile(name, content)}, format="multipart"
    )
    invited = [(made["name"], made["role"]) for made in reply["invitations"]]
    assert invited == [("testér-01", "annotator"), ("007", "researcher")]


def test_every_problem_is_named_and_nobody_is_added(admin):
    table = SimpleUploadedFile("people.csv", b"name,role\nnew,\nadmin,\nnew,\nother,chief\n")
    refusal = admin.refusal("post", "invitations/", {"table": table}, format="multipart")
    assert [line.split(": ")[0] for line in refusal.splitlines()] == [f"people.csv:{n}" for n in (3, 4, 5)]
    headless = SimpleUploadedFile("people.csv", b"who,role\ntester-01,annotator\ntester-02,researcher\n")
    assert admin.refusal("post", "invitations/", {"table": headless}, format="multipart").startswith(
        "people.csv"
    )
    for names in ([], [f"tester-{n}" for n in range(MOST_INVITATIONS + 1)]):
        assert "from 1 to 1,000 names" in admin.refusal("post", "invitations/", {"names": names})
    assert User.objects.count() == 1


def test_reset_links_tokens_and_deactivation_are_logged(admin):
    person = make_user("tester-01")
    first, second = (admin.call("post", f"users/{person.id}/invitation/")["link"] for _ in range(2))
    assert (holder_of(first), holder_of(second)) == (None, person)
    token = admin.call("post", f"users/{person.id}/tokens/")["token"]
    assert token_holder(token) == person
    (listed,) = admin.get("users/?q=TESTER")["results"]
    assert (listed["token_count"], listed["is_invited"]) == (1, True)
    admin.call("delete", f"users/{person.id}/tokens/")
    assert token_holder(token) is None
    assert admin.call("patch", f"users/{person.id}/", {"is_active": False})["is_active"] is False
    assert "your own account" in admin.refusal("patch", f"users/{admin.user.id}/", {"is_active": False})

    log = admin.get("audit/")["results"]
    assert (len(log), log[0]["actor"], log[0]["summary"]) == (5, "admin", "Deactivated tester-01")
    assert admin.get("audit/?q=token")["count"] == 2


@pytest.mark.parametrize(("public_url", "warned"), [("", True), ("http://labels.example", False)])
def test_links_that_nobody_else_can_open_come_with_a_warning(client, db, settings, public_url, warned):
    settings.PUBLIC_URL = public_url
    client.force_login(make_user("boss", "admin"), "django.contrib.auth.backends.ModelBackend")
    page = client.get("/console/people/", headers={"Host": "127.0.0.1:8000"})
    assert ("on this computer only" in page.text) == warned
