"""The scenes and generators that fixtures/demo describes."""

from functools import cache
from typing import Any

import yaml

from pawannot.assets import ASSETS

FIXTURES = ASSETS / "fixtures" / "demo"


@cache
def described(name: str) -> dict[str, Any]:
    description: dict[str, Any] = yaml.safe_load((FIXTURES / f"{name}.yaml").read_bytes())
    return description


def true_odds(scene_id: str) -> dict[str, float]:
    """By label, in the vocabulary's order."""
    odds: dict[str, float] = described("benchmark")["scenes"][scene_id]["odds"]
    return odds
