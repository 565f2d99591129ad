"""Seeds that depend on names, so that adding or leaving out a run or a scene changes no other's draws."""

import hashlib
import json


def derived_seed(seed: int, *names: str | int) -> int:
    """A 128-bit seed for one purpose, the same on every machine."""
    digest = hashlib.sha256(json.dumps([seed, *names]).encode()).digest()
    return int.from_bytes(digest[:16])
