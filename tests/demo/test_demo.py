"""The demo as a newcomer runs it, but with two rollouts a cell."""

import contextlib
import subprocess

import httpx
import pytest

from pawannot.demo.endpoint import running_endpoint
from tests.support.browser import PHONE, assert_accessible
from tests.support.installation import Installation, wait_until

NOTICE = "Demo: the videos, the judge and all votes but yours are simulated."


def start(demo, *flags):
    return demo.serve("--rollouts", 2, *flags, command="demo", stdout=subprocess.PIPE)


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """Its first build was killed half-way, and its shell points at a real installation."""
    with contextlib.closing(Installation(tmp_path_factory.mktemp("demo"))) as demo:
        demo.env["PAWANNOT_DATABASE_URL"] = f"sqlite:///{demo.folder / 'real.sqlite3'}"
        demo.env["DJANGO_SETTINGS_MODULE"] = "pawannot.settings"
        first = demo.start("demo", "--port", demo.port, "--rollouts", 2)
        wait_until(lambda: first.poll() is not None or any(demo.folder.glob("pawannot-demo/media/*")), 300)
        demo.kill(first)
        start(demo)
        yield demo


def signed_in(demo, role):
    client = httpx.Client(base_url=demo.url, follow_redirects=True, trust_env=False, timeout=120)
    client.get(f"/demo/{role}/").raise_for_status()
    return client


def report(demo, **choice):
    return signed_in(demo, "researcher").get("/api/v1/results/", params=choice).json()


def test_it_keeps_to_a_home_of_its_own(demo):
    assert [path.name for path in demo.folder.iterdir()] == ["pawannot-demo"]


@pytest.mark.parametrize(
    ("role", "page"), [("annotator", "/label/"), ("researcher", "/results/"), ("admin", "/console/")]
)
def test_a_link_signs_in_as_each_role_and_the_page_says_what_is_simulated(demo, role, page):
    response = signed_in(demo, role).get("/start/")
    assert (response.status_code, response.url.path) == (200, page)
    assert NOTICE in response.text


def test_roles_keep_their_limits(demo):
    assert signed_in(demo, "annotator").get("/results/").status_code == 403
    assert signed_in(demo, "researcher").get("/label/").status_code == 403
    assert httpx.get(f"{demo.url}/demo/owner/").status_code == 404


def test_the_report_has_every_part(demo):
    document = report(demo)
    assert document["metrics"]["status"] == "ok"
    assert document["agreement"]["clear"]["matches"] > 20
    assert list(document["following"]) == ["biased+oracle"]
    assert "pencil-leaning" in signed_in(demo, "researcher").get("/results/interventions/").text


@pytest.mark.parametrize("name", ["report.json", "report.html", "rows.jsonl", "votes.csv"])
def test_exports_say_so_too(demo, name):
    assert NOTICE in signed_in(demo, "researcher").get(f"/api/v1/results/files/{name}").text


@pytest.mark.parametrize("look", [{}, {"viewport": PHONE, "color_scheme": "dark"}])
def test_the_first_page_plays_its_clips(demo, new_page, look):
    page = new_page(**look)
    page.goto(demo.url)
    clips = page.locator("video")
    assert clips.count() == 4
    wait_until(lambda: clips.evaluate_all("clips => clips.every(clip => clip.played.length)"))
    assert_accessible(page)


def test_a_visitors_vote_moves_the_report_in_another_tab(demo, new_page):
    def pending():
        return report(demo)["agreement"]["excluded"]["pending"]

    before = pending()
    page = new_page()
    page.goto(demo.url)
    page.get_by_role("link", name="Label clips").click()
    page.get_by_role("button", name="Continue").click()
    page.context.new_page().goto(f"{demo.url}/demo/researcher/")
    page.bring_to_front()
    # The first clip may be gold, and a key counts only once the clip has been watched.
    wait_until(lambda: page.keyboard.press("1") or page.wait_for_timeout(500) or pending() < before)
    page.close()
    assert before == 7


def test_a_restart_keeps_the_votes_and_a_named_vlm_is_not_called_simulated(demo):
    before = report(demo)["agreement"]
    demo.close()
    with running_endpoint() as url:
        server = start(demo, "--vlm-base-url", url, "--vlm-model", "my-vlm")
    assert any(f"{demo.url}/demo/admin/" in line for line in server.stdout)
    assert "The judge my-vlm is the VLM that you named." in httpx.get(demo.url).text
    assert report(demo, judge="my-vlm")["agreement"] == before


@pytest.mark.django_db
@pytest.mark.parametrize("path", ["/demo/admin/", "/demo/scenes/galton.mp4"])
def test_a_real_server_has_none_of_its_open_doors(client, path):
    assert client.get(path).status_code == 404
