"""What holds for every page and every reading endpoint of the console."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from evaluation.paweval.settings import JudgeSettings
from evaluation.vlm import Endpoint
from pawannot.annotation.studies import create_study
from pawannot.api.admin import urls as api_urls
from pawannot.judging.judges import configure_judge
from pawannot.judging.models import Verdict
from pawannot.web.console import urls as page_urls
from tests.support.factories import make_benchmark, make_run, make_user
from tests.support.labelling import Labeller, expire_leases, open_batch

READING_ROUTES = [f"/console/{url.pattern}" for url in page_urls.urlpatterns] + [
    f"/api/v1/{url.pattern}" for url in api_urls.urlpatterns if hasattr(url.callback.cls, "get")
]


def populate(admin, judge, size):
    """`size` of everything that a page lists. Returns an id for each kind of address."""
    name = f"size-{size}"
    benchmark = make_benchmark(name, {f"scene-{n}": (["a", "b"], None) for n in range(size)}, rollouts=size)
    runs = [make_run(benchmark, f"run-{n}") for n in range(size)]
    study = create_study(name=name, benchmark=benchmark, runs=[run.name for run in runs[1:]], actor=None)
    for rollout in runs[0].rollouts.filter(repeat_index=0):
        gold = {"rollout": rollout.id, "kind": "gold", "answer": "a"}
        admin.call("post", f"studies/{study.id}/known-clips/", gold)
    admin.call("patch", f"studies/{study.id}/", {"gold_rate": 0})
    Verdict.objects.bulk_create(
        Verdict(judge=judge, rollout=row, answer="a") for row in runs[1].rollouts.all()
    )
    for n in range(size - 1):
        people = [make_user(f"{name}-{n}-{m}") for m in range(size)]
        batch = open_batch(study, people, size=3)
        for labeller in map(Labeller, people):
            labeller.vote(labeller.task())
            labeller.report(labeller.task())
            labeller.task()
        admin.call("put", f"studies/{study.id}/exclusions/{people[0].id}/", {})
        expire_leases(people[-1])
        upload = admin.announce("benchmark", [("data", str(m), b"") for m in range(size)], name=f"{name}-{n}")
    rows = {"studies": study, "batches": batch, "runs": runs[0], "rollouts": rollout, "judges": judge}
    return {"uploads": upload["id"], "benchmark": benchmark.id} | {kind: row.id for kind, row in rows.items()}


def address(route, ids):
    path = re.sub(r"(\w+)/<int:pk>", lambda match: f"{match[1]}/{ids[match[1]]}", route)
    return f"{path.replace('<slug:kind>', 'videos')}?benchmark={ids['benchmark']}"


def query_counts(admin, ids):
    counts = {}
    for route in READING_ROUTES:
        with CaptureQueriesContext(connection) as queries:
            assert admin.client.get(address(route, ids)).status_code == 200, route
        counts[route] = len(queries)
    return counts


@pytest.fixture
def judge(db):
    return configure_judge(name="judge", settings=JudgeSettings(Endpoint("http://127.0.0.1/v1", "unasked")))


def test_no_query_count_grows_with_the_rows(admin, judge):
    few = query_counts(admin, populate(admin, judge, 2))
    many = query_counts(admin, populate(admin, judge, 5))
    assert {route: count for route, count in many.items() if count > few[route]} == {}


@pytest.mark.parametrize("odd", ["", "x", "-1", "9" * 30, "%00", "1.5", "%C2%B2"])
def test_odd_addresses_are_no_server_error(admin, judge, odd):
    ids = populate(admin, judge, 2)
    keys = ["benchmark", "study", "run", "like", "clip", "scene", "page", "q", "per_scene", "runs", "limit"]
    for route in READING_ROUTES:
        for query in (
            "&".join(f"{key}={odd}" for key in keys),
            f"page={odd}&scene={odd}&run={odd}&runs={odd}",
        ):
            assert admin.client.get(f"{address(route, ids)}&{query}").status_code in (200, 404), route
        if "<int:pk>" in route:
            assert admin.client.get(route.replace("<int:pk>", "9" * 30)).status_code == 404, route


def test_an_empty_home_has_every_page_that_needs_no_id(admin):
    for route in READING_ROUTES:
        if "<" not in route:
            assert admin.client.get(route).status_code == 200, route
    assert b"Upload a benchmark" in admin.client.get("/console/uploads/new/videos/").content
