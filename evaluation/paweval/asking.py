"""Asking until the reply can be read, and keeping a record of how it was had."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from evaluation.paweval.prompts import Reminder
from evaluation.vlm.client import Client
from evaluation.vlm.failures import CallFailed
from evaluation.vlm.transport import Part

Value = TypeVar("Value")

# Asking again in other words cannot help with these.
FINAL = ("reply_truncated", "content_filtered")
# These may be a provider's passing fault and not the model's view, so they get the reminders twice.
GLITCHES = ("empty_reply", "malformed_reply")


@dataclass(frozen=True)
class Asked(Generic[Value]):
    value: Value | None
    # Empty where there is a value.
    failure_code: str
    # Of the last reply, but tokens are those of all.
    provenance: dict[str, Any]


def ask(
    client: Client,
    parts: Sequence[Part],
    read: Callable[[str], Value],
    reminders: Sequence[Reminder] = (),
    *,
    temperature: float | None = 0,
    json_object: bool = True,
) -> Asked[Value]:
    """Ask once, and again with each reminder for as long as `read` raises `CallFailed`."""
    provenance: dict[str, Any] = {"replies": 0, "prompt_tokens": 0, "completion_tokens": 0}
    for attempt, reminder in enumerate((None, *reminders, *reminders)):
        sent = [*parts, reminder.text] if reminder else parts
        try:
            reply = client.complete(
                sent, temperature=temperature, json_object=reminder.asks_for_json if reminder else json_object
            )
        except CallFailed as error:
            failure = error
            break
        provenance |= {
            "model": reply.model,
            "raw_reply": reply.raw,
            "parameters": dict(reply.parameters),
            "seconds": round(reply.seconds, 3),
            "replies": provenance["replies"] + 1,
            "prompt_tokens": provenance["prompt_tokens"] + reply.prompt_tokens,
            "completion_tokens": provenance["completion_tokens"] + reply.completion_tokens,
        }
        try:
            if reply.problem:
                raise reply.problem
            return Asked(read(reply.text), "", provenance)
        except CallFailed as error:
            failure = error
        if failure.code in FINAL or (attempt >= len(reminders) and failure.code not in GLITCHES):
            break
    return Asked(None, failure.code, {**provenance, "failure_code": failure.code, "error": str(failure)})
