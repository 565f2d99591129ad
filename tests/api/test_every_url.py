"""Every URL, with every method, as every role. A new URL must be closed until it is listed here."""

import re

import pytest
from django.apps import apps
from django.test import Client
from django.urls import get_resolver

from pawannot.accounts.models import User
from pawannot.annotation.models import Batch, KnownClip, Panel, Study, Task
from pawannot.annotation.studies import set_quality
from pawannot.catalog.models import Rollout, Run, Scene, Video
from pawannot.judging.models import Judge
from pawannot.uploads.models import Upload
from tests.support.factories import make_user
from tests.support.filled_home import fill_home
from tests.support.labelling import Labeller

pytestmark = pytest.mark.django_db

METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
FOR_ANYONE = ("healthz", "login/", "logout/", "invite/", "join/")
FOR_ANY_ACCOUNT = (*FOR_ANYONE, "password/", "api/schema/")
FOR_ANNOTATORS = ("label/", "api/v1/tasks/")
FOR_RESEARCHERS = ("results/", "api/v1/results/")
# Whose id follows each word in a URL.
MODELS = {
    "batches": Batch,
    "judges": Judge,
    "known-clips": KnownClip,
    "panels": Panel,
    "rollouts": Rollout,
    "clips": Rollout,
    "runs": Run,
    "studies": Study,
    "uploads": Upload,
    "users": User,
    "exclusions": User,
}


@pytest.fixture
def study(tmp_path):
    study = fill_home(tmp_path)
    admin = User.objects.get(role="admin")
    Upload.objects.create(kind="votes", benchmark=study.benchmark, options={"study": "study"}, admin=admin)
    Scene.objects.update(prompt="SECRET-PROMPT")
    Rollout.objects.update(prompt="SECRET-PROMPT", target="tails")
    return study


def routes(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern)
        yield from routes(pattern.url_patterns, route) if hasattr(pattern, "url_patterns") else [route]


def real_url(route):
    """With the ids of things that exist, so that a refusal is not merely a 404."""
    words = {"name": "report.json", "kind": "videos", "frame": "0", "number": 0, "secret": "x", "code": "x"}
    words["task_id"] = Task.objects.filter(member__annotator__name="tester-01").first().public_id

    def fill(match):
        before, name = match.groups()
        return f"{before}/{words[name] if name in words else MODELS[before].objects.earliest('id').id}"

    return "/" + re.sub(r"([\w-]+)/<\w+:(\w+)>", fill, route)


def replies(user, skip=()):
    client = Client()
    if user:
        client.force_login(user)
    urls = {route: real_url(route) for route in routes() if route and not route.startswith(skip)}
    for method in METHODS:
        for route, url in urls.items():
            yield method, route, client.generic(method, url, '{"answer": "heads"}', "application/json")


def stored():
    models = [model for model in apps.get_models() if model.__module__.startswith("pawannot")]
    rows = {model: list(model.objects.order_by("id").values()) for model in models}
    return rows | {User: [row | {"last_login": None} for row in rows[User]]}


def text_of(reply):
    content = b"".join(reply.streaming_content) if reply.streaming else reply.content
    return f"{dict(reply.headers)} {content.decode('latin-1')}"


def test_strangers_get_nothing(study):
    before = stored()
    for method, route, reply in replies(None, skip=FOR_ANYONE):
        sent_to_login = reply.status_code == 302 and reply["Location"].startswith("/login/")
        assert sent_to_login or reply.status_code == 401, (method, route)
    assert stored() == before


def test_annotators_get_only_their_own_tasks(study):
    before = stored()
    for method, route, reply in replies(User.objects.get(name="tester-02"), skip=FOR_ANY_ACCOUNT):
        if not route.startswith(FOR_ANNOTATORS):
            assert reply.status_code == 403, (method, route)
        elif "task_id" in route:
            assert reply.status_code in (404, 405), (method, route)
    after = stored()
    assert {model.__name__ for model in before if before[model] != after[model]} <= {"Member", "Seat", "Task"}


def test_researchers_read_results_under_pseudonyms_and_change_nothing(study):
    researcher = make_user("reader", "researcher")
    before = stored()
    for method, route, reply in replies(researcher, skip=FOR_ANY_ACCOUNT):
        if not route.startswith(FOR_RESEARCHERS) or route.endswith("ruling/"):
            assert reply.status_code in (403, 405), (method, route)
        elif method == "GET":
            assert reply.status_code in (200, 404), (route, reply.content)
            assert "tester-0" not in text_of(reply), route
    assert stored() == before


def test_admins_open_every_page_but_the_annotators(study):
    for method, route, reply in replies(User.objects.get(role="admin"), skip=FOR_ANYONE):
        assert reply.status_code < 500, (method, route)
        assert (reply.status_code == 403) == route.startswith(FOR_ANNOTATORS), (method, route)


def test_nothing_that_an_annotator_receives_tells_a_run_a_verdict_a_vote_or_gold(study):
    set_quality(study=study, pass_mark=80, gold_rate=100, actor=None)
    labeller = Labeller(User.objects.get(name="tester-04"))
    labeller.api.force_login(labeller.user)
    reply = labeller.api.post("/api/v1/tasks/next/", {"count": 20}, format="json")
    tasks = reply.json()["tasks"]
    assert Task.objects.filter(member__annotator=labeller.user, known_clip__kind="gold").exists()

    seen = [reply, labeller.api.get("/label/"), labeller.api.get("/api/v1/tasks/progress/")]
    for task in tasks:
        seen += [labeller.api.get(task["video_url"]), labeller.api.get(task["scene"]["image_url"])]
        assert labeller.vote(task) == {"counted": True}
    assert {reply.status_code for reply in seen} == {200}
    everything = " ".join(map(text_of, seen))
    hashes = Video.objects.values_list("sha256", flat=True)
    others = User.objects.exclude(id=labeller.user.id).values_list("name", flat=True)
    for secret in (
        "generator-a",
        "SECRET",
        '"target"',
        "reference",
        "gold",
        "outcome_readout",
        "TRUSTED",
        "r00",
        *hashes,
        *others,
    ):
        assert secret not in everything
