import stat

import httpx
import pytest

from tests.support.factories import make_user
from tests.support.labelling import Labeller


def test_a_new_server_is_private_and_ready(installation):
    installation.home.mkdir(mode=0o755)
    installation.serve()
    assert stat.S_IMODE(installation.home.stat().st_mode) == 0o700
    assert len((installation.home / "secret-key").read_text()) >= 50

    with httpx.Client(base_url=installation.url) as client:
        assert client.get("/").headers["Location"].startswith("/login/")
        assert "default-src 'self'" in client.get("/login/").headers["Content-Security-Policy"]
        assert client.get("/static/css/base.css").status_code == 200
        assert "URLconf" not in client.get("/nowhere/").text
        assert client.get("/login/", headers={"Host": "elsewhere.example"}).status_code == 400

        link = installation.run("user", "add", "tester", "--role", "annotator").stdout.strip()
        assert link.startswith(f"{installation.url}/invite/")
        token = installation.run("user", "token", "tester").stdout.strip()
        client.headers["Authorization"] = f"Token {token}"
        assert client.post("/api/v1/tasks/next/").json()["state"] == "done"
        installation.run("user", "revoke", "tester")
        assert client.post("/api/v1/tasks/next/").status_code == 401

    assert "Choose another --port" in installation.run("serve", "--port", installation.port, status=1).stderr


def test_a_home_is_private_however_it_came_about(installation):
    installation.home.mkdir(mode=0o755)
    installation.env["PAWANNOT_SECRET_KEY"] = "set, so that none is generated"
    installation.run("user", "list")
    assert stat.S_IMODE(installation.home.stat().st_mode) == 0o700

    del installation.env["PAWANNOT_SECRET_KEY"]
    installation.run("user", "list")
    # As `cp -r` or a ZIP file leaves it.
    installation.home.chmod(0o755)
    installation.run("user", "list")
    assert stat.S_IMODE(installation.home.stat().st_mode) == 0o700


def test_a_shared_folder_is_no_home_and_stays_as_it_is(installation):
    installation.home.mkdir()
    installation.home.chmod(0o775)
    (installation.home / "notes.txt").touch()
    assert "a folder of its own" in installation.run("user", "list", status=1).stderr
    assert stat.S_IMODE(installation.home.stat().st_mode) == 0o775
    assert [entry.name for entry in installation.home.iterdir()] == ["notes.txt"]


def test_https_behind_a_proxy_passes_the_deployment_checks(installation):
    installation.env["PAWANNOT_URL"] = "https://labels.example.org"
    assert "no issues" in installation.run("check", "--deploy", "--fail-level", "WARNING").stdout
    installation.serve()
    proxied = {"Host": "labels.example.org", "X-Forwarded-Proto": "https"}
    page = httpx.get(f"{installation.url}/login/", headers=proxied)
    assert page.status_code == 200
    assert "Secure" in page.headers["Set-Cookie"]
    plain = httpx.get(f"{installation.url}/login/", headers={"Host": "labels.example.org"})
    assert plain.headers["Location"] == "https://labels.example.org/login/"


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("PAWANNOT_DATABASE_URL", "mysql://127.0.0.1/labels"),
        ("PAWANNOT_STORAGE_URL", "bucket/prefix"),
        ("PAWANNOT_URL", "labels.example.org"),
        ("PAWANNOT_BROKER_URL", "localhost"),
        ("PAWANNOT_URL", "https://example.org/labels"),
        ("PAWANNOT_LOG_LEVEL", "loud"),
        ("PAWANNOT_REQUESTS_PER_MINUTE", "many"),
    ],
)
def test_a_mistyped_setting_is_named(installation, variable, value):
    installation.env[variable] = value
    assert variable in installation.run("user", "list", status=1).stderr


@pytest.mark.parametrize("group", ["", "import", "export", "plan", "user"])
def test_help_cuts_no_summary_short(installation, group):
    listed = installation.run(*group.split(), "--help").stdout.partition("Commands:")[2]
    assert listed and "..." not in listed


def test_help_makes_no_home(installation):
    assert "import" in installation.run("--help").stdout
    assert not installation.home.exists()


@pytest.mark.django_db
def test_requests_past_the_limits_are_refused(settings, monkeypatch):
    api = Labeller(make_user("tester")).api
    assert api.post("/api/v1/tasks/next/", {"padding": "x" * 3_000_000}, format="json").status_code == 413
    assert api.post("/api/v1/tasks/next/", "[" * 100_000, content_type="application/json").status_code == 400

    monkeypatch.setattr("pawannot.api.throttle.time.time", lambda: 30.0)
    settings.REQUESTS_PER_MINUTE = 2
    replies = [api.post("/api/v1/tasks/next/") for _ in range(3)]
    assert [reply.status_code for reply in replies] == [200, 200, 429]
    assert replies[-1]["Retry-After"] == "30"
