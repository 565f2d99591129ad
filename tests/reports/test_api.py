import io
import zipfile

import pytest
from rest_framework.test import APIClient

from pawannot.catalog.models import Video
from pawannot.judging.models import Judge, Verdict
from tests.support.factories import make_user
from tests.support.results import NOTICE, make_results, mismatch

pytestmark = pytest.mark.django_db
ROOT = "/api/v1/results/"


def api_of(role):
    api = APIClient()
    api.force_authenticate(make_user(role, role))
    return api


@pytest.fixture
def researcher():
    make_results()
    return api_of("researcher")


def download(api, path):
    reply = api.get(f"{ROOT}files/{path}", HTTP_ACCEPT="text/csv")
    assert reply.status_code == 200 and reply.streaming and "attachment" in reply["Content-Disposition"]
    return b"".join(reply.streaming_content)


def test_the_report_and_its_files(researcher):
    assert researcher.get(ROOT).json()["agreement"]["clear"]["percent"] == 50
    listed = {file["path"] for file in researcher.get(f"{ROOT}files/").json()["files"]}
    archive = zipfile.ZipFile(io.BytesIO(download(researcher, "report.zip")))
    inside = {name.removeprefix("report/") for name in archive.namelist()}
    assert listed ^ inside == {"report.zip", "votes.csv", "rows.jsonl", "contents.txt"}
    for path in ("tables/funnel.csv", "tables/null.tex", "figures/null.svg"):
        assert download(researcher, path) == archive.read(f"report/{path}")
    assert NOTICE.encode() in download(researcher, "rows.jsonl")


def test_only_admins_see_annotators_names(researcher):
    for api, seen, unseen in [
        (researcher, "annotator-", "tester-"),
        (api_of("admin"), "tester-", "annotator-"),
    ]:
        in_full = api.get(f"{ROOT}rollouts/{mismatch().rollout_id}/").content
        for text in (download(api, "votes.csv").decode(), in_full.decode()):
            assert seen in text and unseen not in text


@pytest.mark.parametrize(
    ("query", "count"),
    [
        ("", 4),
        ("show=match", 2),
        ("show=all&scene=cup", 3),
        ("tier=moderate", 2),
        ("run=b", 0),
        ("ruled=yes", 0),
    ],
)
def test_the_review_queue_is_filtered(researcher, query, count):
    queue = researcher.get(f"{ROOT}review/?{query}").json()
    assert queue["count"] == len(queue["cases"]) == count


def test_a_ruling_is_exported_apart_and_changes_no_number(researcher):
    admin, url = api_of("admin"), f"{ROOT}panels/{mismatch().id}/ruling/"
    before = researcher.get(ROOT).json()
    assert researcher.put(url, {"answer": "tails"}, format="json").status_code == 403
    assert admin.put(url, {"answer": "edge"}, format="json").status_code == 400
    assert admin.put(url, {"answer": "tails", "note": "=1+1"}, format="json").json()["admin"] == "admin"
    assert researcher.get(ROOT).json() == before
    assert b"generator-a,coin,1,tails,'=1+1,admin," in download(researcher, "rulings.csv")
    assert [case["ruling"] for case in researcher.get(f"{ROOT}review/?ruled=yes").json()["cases"]] == [
        "tails"
    ]
    assert admin.delete(url).status_code == 204
    assert b"tails" not in download(researcher, "rulings.csv")


def test_a_clip_is_made_playable_on_first_request(researcher):
    url = f"{ROOT}rollouts/{mismatch().rollout_id}/"
    assert researcher.get(f"{url}video/", HTTP_RANGE="bytes=0-9").status_code == 206
    assert Video.objects.get().playback
    assert researcher.get(f"{url}frames/5/").content == researcher.get(f"{url}frames/last/").content
    assert researcher.get(f"{url}frames/0/")["Content-Type"] == "image/jpeg"
    assert researcher.get(f"{url}frames/1/").status_code == 404


def test_several_judges_need_a_name_and_are_compared(researcher):
    other = Judge.objects.create(name="judge-b")
    Verdict.objects.create(judge=other, rollout_id=mismatch().rollout_id, answer="heads")
    assert "judge-a, judge-b" in researcher.get(ROOT).json()["detail"]
    judges = researcher.get(f"{ROOT}?judge=judge-b").json()["judges"]
    assert (judges["clear"]["judge-b"]["percent"], judges["pairs"][0]["same_answer"]["percent"]) == (100, 0)


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("?study=none", 400),
        ("?judge=%00", 400),
        ("?seed=-1", 400),
        ("review/?show=odd", 400),
        ("files/tables/panels.tex", 404),
        ("files/figures/none.svg", 404),
        ("files/tables/../report.json", 404),
        (f"rollouts/{10**30}/", 404),
        (f"rollouts/{10**30}/video/", 404),
    ],
)
def test_odd_requests_get_a_plain_refusal(researcher, path, status):
    assert researcher.get(ROOT + path).status_code == status
