"""Reading the trustworthiness audit out of the judge's reply. It never changes an answer or a score."""

from typing import Any

from evaluation.benchmark import Scene
from evaluation.formats.rows import TRUST_STATUSES
from evaluation.paweval.parsing import json_objects, keyword, malformed, names, sentence

BLOCKS = ("scene_grounding", "action_execution", "object_continuity", "physical_process")
BLOCK_STATUS = ("PASS", "FAIL", "UNCLEAR", "NOT_APPLICABLE")
ACTION_CHECKS = ("target_hit", "object_acquired", "action_spec_followed")
CHECK_STATUS = ("YES", "NO", "UNCLEAR", "NOT_APPLICABLE")
SYNONYMS = {"TRUE": "YES", "FALSE": "NO", "N/A": "NOT_APPLICABLE"}


def read_audit(text: str, scene: Scene) -> dict[str, Any]:
    """A row's `trustworthiness_audit`, or `CallFailed`."""
    replies = [found for found in json_objects(text) if "status" in found]
    if len(replies) != 1:
        raise malformed("is not the one JSON object that was asked for")
    reply = replies[0]
    audit: dict[str, Any] = {
        "scene_id": scene.scene_id,
        "status": one_of(TRUST_STATUSES, reply, "status"),
        "failure_axes": names(reply.get("failure_axes")),
    }
    for name in BLOCKS:
        block = reply[name] if isinstance(reply.get(name), dict) else {"status": reply.get(name)}
        audit[name] = {
            "status": one_of(BLOCK_STATUS, block, "status"),
            "reason": sentence(block.get("reason")),
        }
        if name == "action_execution":
            # One that the judge left out stays out, and is not worth a second call.
            audit[name] |= {
                check: one_of(CHECK_STATUS, block, check)
                for check in ACTION_CHECKS
                if block.get(check) is not None
            }
    return audit


def one_of(allowed: tuple[str, ...], source: dict[str, Any], key: str) -> str:
    value = keyword(source.get(key))
    value = SYNONYMS.get(value, value)
    if value not in allowed:
        raise malformed(f"has a `{key}` that is none of {', '.join(allowed)}")
    return value
