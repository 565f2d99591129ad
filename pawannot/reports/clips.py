"""One rollout in full: its votes, its verdict, and the frames that a judge is shown."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from evaluation.video.isolation import isolated
from evaluation.video.sampling import Frame, sample_frames
from pawannot.accounts.models import Role, User, pseudonym
from pawannot.annotation.models import Ruling, Seat
from pawannot.catalog import media
from pawannot.catalog.models import Rollout
from pawannot.judging.models import Verdict
from pawannot.reports.choices import Choice


@dataclass(frozen=True)
class ShownVote:
    annotator: str
    answer: str


@dataclass(frozen=True)
class Clip:
    rollout: Rollout
    votes: list[ShownVote]
    verdict: Verdict | None
    ruling: Ruling | None


def clip_of(choice: Choice, rollout_id: int, viewer: User) -> Clip:
    """Only admins see annotators' names. Raises Rollout.DoesNotExist."""
    rollouts = Rollout.objects.select_related("run", "scene", "video")
    rollout = rollouts.get(id=rollout_id, run__benchmark=choice.benchmark)
    in_panel = {"panel__study": choice.study, "panel__rollout": rollout}
    seats = Seat.objects.filter(**in_panel).exclude(answer="").order_by("annotator_id")
    votes = [
        ShownVote(name if viewer.role == Role.ADMIN else pseudonym(user_id), answer)
        for user_id, name, answer in seats.values_list("annotator_id", "annotator__name", "answer")
    ]
    ruling = Ruling.objects.filter(**in_panel).select_related("admin").first()
    return Clip(rollout, votes, rollout.verdicts.filter(judge=choice.judge).first(), ruling)


@lru_cache(maxsize=64)
def judged_frames(original: str) -> list[Frame]:
    """Sampling is deterministic, so these are the pictures that PAWEval sent. Raises Undecodable."""
    with media.local_file(original) as path:
        return isolated(sample_frames, path)


def flattened(reply: Any, name: str = "") -> list[tuple[str, str]]:
    """A judge's reply as headings and texts. An imported one may have any shape."""
    if isinstance(reply, dict):
        parts = ((key, part) for key, part in reply.items() if key != "scene_id")
        headed = ((name if name and key == "status" else key.replace("_", " "), part) for key, part in parts)
        return [line for heading, part in headed for line in flattened(part, heading)]
    if isinstance(reply, bool):
        reply = "yes" if reply else "no"
    text = ", ".join(map(str, reply)) if isinstance(reply, list) else "" if reply is None else str(reply)
    return [(name or "reply", text)] if text else []
