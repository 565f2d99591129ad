"""Shortcuts to states that would take hours to reach by hand. None of this is ever timed.

It runs inside the installation under test: see `Pawannot.seed`.
"""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from uuid import uuid4

from django.conf import settings
from django.db import connection, transaction
from django.db.models import CharField, F, OuterRef, Subquery
from django.db.models.functions import Cast
from django.test import Client
from django.urls import URLResolver, get_resolver
from django.utils import timezone

from pawannot.accounts.tokens import issue_token
from pawannot.accounts.users import add_user
from pawannot.annotation.models import Batch, Member, Panel, Seat, Task, Vote
from pawannot.bulk import insert_rows
from pawannot.catalog import media
from pawannot.catalog.models import Rollout, Video
from pawannot.catalog.playback import ensure_playback
from pawannot.demo.simulator.camera import film
from pawannot.demo.simulator.takes import Take
from pawannot.judging.models import Judge

METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")


def give_rollouts_videos() -> None:
    """Each gets a video row of its own, ready to play. Only the file behind them is shared."""
    with tempfile.TemporaryDirectory() as folder:
        clip = Path(folder, "clip.mp4")
        clip.write_bytes(film(Take("galton", "bin_3", "", "bin_2", 0)))
        digest = media.content_hash(clip)
        first = Video.objects.create(sha256=digest, original=media.store_original(clip, digest), seconds=3)
    ensure_playback(first)
    bare = Rollout.objects.filter(video=None)
    shared = (first.original, first.playback, first.frame_times, first.seconds)
    with transaction.atomic():
        rows = [(str(rollout_id), *shared) for rollout_id in bare.values_list("id", flat=True)]
        insert_rows(Video, ["sha256", "original", "playback", "frame_times", "seconds"], rows)
        own = Video.objects.filter(sha256=Cast(OuterRef("id"), CharField()))
        bare.update(video=Subquery(own.values("id")))


def add_people(role: str, names: list[str]) -> list[dict[str, object]]:
    """Each one's API token, and the cookies of a browser that they have signed in to."""
    people: list[dict[str, object]] = []
    for name in names:
        user = add_user(name=name, role=role, actor=None)
        browser = Client()
        browser.force_login(user, settings.AUTHENTICATION_BACKENDS[-1])
        cookies = {name: cookie.value for name, cookie in browser.cookies.items()}
        people.append({"token": issue_token(user=user, actor=None), "cookies": cookies})
    return people


@transaction.atomic
def nearly_finish(open_panels: int) -> None:
    """Fill the newest batch's free seats, but for its last panels, as its first seven members would have."""
    batch = Batch.objects.latest("id")
    last = batch.panels.order_by("-id").values_list("id", flat=True)[open_panels]
    untouched = batch.panels.filter(id__lte=last, tasks=None)
    panels = list(untouched.values_list("id", "rollout_id", "rollout__scene__labels"))
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    members = list(batch.members.order_by("id")[: batch.study.panel_size])
    for number, member in enumerate(members, 1):
        votes = [(panel, member.annotator_id, labels[0], now) for panel, _, labels in panels]
        insert_rows(Vote, ["panel_id", "annotator_id", "answer", "cast_at"], votes)
        answer = Subquery(Vote.objects.filter(panel=OuterRef("panel")).values("answer")[:1])
        seats = Seat.objects.filter(panel__in=untouched, number=number)
        seats.update(annotator=member.annotator_id, place=None, answer=answer)
    for member in members:
        tasks = [
            (uuid4().hex, member.id, rollout, panel, labels[0], now, 3000 + panel % 4000)
            for panel, rollout, labels in panels
        ]
        insert_rows(
            Task,
            ["public_id", "member_id", "rollout_id", "panel_id", "answer", "answered_at", "milliseconds"],
            tasks,
        )
        Member.objects.filter(id=member.id).update(answered=F("answered") + len(panels))


def sample_ids() -> dict[str, object]:
    """A row of each kind, under the word that stands before its id in an address."""
    batch = Batch.objects.latest("id")
    panel = Panel.objects.select_related("rollout__run", "rollout__scene").earliest("id")
    return {
        "studies": batch.study_id,
        "batches": batch.id,
        **dict.fromkeys(("users", "exclusions"), batch.members.earliest("id").annotator_id),
        "judges": Judge.objects.earliest("id").id,
        "panels": panel.id,
        "runs": panel.rollout.run_id,
        "rollouts": panel.rollout_id,
        "clips": panel.rollout_id,
        "new": "videos",
        "run": panel.rollout.run.name,
        "scene": panel.rollout.scene.name,
    }


def routes() -> list[tuple[str, str]]:
    """Every method and address that the server answers. A page counts as a GET."""

    def walk(resolver: URLResolver, prefix: str) -> Iterator[tuple[str, str]]:
        for entry in resolver.url_patterns:
            route = f"{prefix}{entry.pattern}"
            if isinstance(entry, URLResolver):
                yield from walk(entry, route)
            elif api_view := getattr(entry.callback, "cls", None):
                yield from ((method, route) for method in api_view().allowed_methods if method in METHODS)
            else:
                yield "GET", route

    return list(walk(get_resolver(), "/"))
