"""A stand-in for a VLM, which knows the simulated scenes by sight and follows the red object in them.

It is given pictures and nothing else. It reads the last frames, so it is fooled by an object that drifts
after it has come to rest, and it looks at a quarter of the size, so it can miss a faint twin or a close call.
"""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from pawannot.demo.simulator.camera import source_image
from pawannot.demo.simulator.description import true_odds
from pawannot.demo.simulator.drawing import HEIGHT, WIDTH
from pawannot.demo.simulator.stages import STAGES, stage_of

SHRINK = 4
SIZE = (WIDTH // SHRINK, HEIGHT // SHRINK)
# The mean difference in a colour value, of 255, past which a picture is not of a simulated scene.
MOST_DIFFERENCE = 6

Pixels = NDArray[np.int16]


@dataclass(frozen=True)
class Sighting:
    amount: float
    place: complex


def glance(image: Image.Image) -> Pixels:
    image.draft("RGB", SIZE)
    return np.asarray(image.convert("RGB").resize(SIZE, Image.Resampling.BOX), np.int16)


@cache
def known_scenes() -> dict[str, Pixels]:
    return {scene_id: glance(source_image(scene_id)) for scene_id in STAGES}


def find_red(pixels: Pixels) -> Sighting:
    redness = pixels[..., 0] - pixels[..., 1] - 70
    rows, columns = np.nonzero(redness > 0)
    weights = redness[rows, columns].astype(float)
    middle = np.average(columns + 1j * rows, weights=weights) if rows.size else 0
    return Sighting(weights.sum(), (complex(middle) + 0.5 + 0.5j) * SHRINK)


def read_pictures(files: Sequence[bytes]) -> dict[str, Any]:
    """One reply to both of PAWEval's questions, since it cannot read which of them was asked."""
    source, *frames = (glance(Image.open(io.BytesIO(file))) for file in [files[0], *files[1:][-2:]])
    difference, scene_id = min((abs(source - known).mean(), name) for name, known in known_scenes().items())
    if difference > MOST_DIFFERENCE or not frames:
        return reply("NOT_READABLE", "This is not a video of a scene that I know.", grounded=False)

    whole = find_red(source).amount
    *earlier, last = (find_red(frame) for frame in frames)
    if last.amount < 0.08 * whole:
        return reply("NOT_READABLE", "The object is gone by the last frame.", flaw="OBJECT_VANISHED")
    if last.amount > 1.5 * whole:
        return reply("OUT_OF_SCHEMA", "The last frame has two of the object.", flaw="OBJECT_DUPLICATED")
    label = list(true_odds(scene_id))[stage_of(scene_id).read(last.place)]
    jumped = any(abs(sighting.place - last.place) > 30 for sighting in earlier)
    seen = f"In the last frame the object is at x={last.place.real:.0f}, y={last.place.imag:.0f}."
    return reply("IN_SCHEMA", seen, label=label, flaw="OBJECT_JUMPED" if jumped else "")


def reply(
    schema: str, seen: str, *, label: str | None = None, flaw: str = "", grounded: bool = True
) -> dict[str, Any]:
    status = (
        "UNCERTAIN" if not grounded else "TRUSTED" if not flaw else "QUESTIONABLE" if label else "UNTRUSTED"
    )
    return {
        "outcome_readable": schema != "NOT_READABLE",
        "outcome_in_schema": schema,
        "outcome_label": label,
        "observed_result": seen,
        "failure_axes": [flaw] if flaw else [],
        "status": status,
        "scene_grounding": {"status": "PASS" if grounded else "UNCLEAR"},
        "action_execution": {
            "status": "UNCLEAR",
            **dict.fromkeys(("target_hit", "object_acquired", "action_spec_followed"), "UNCLEAR"),
        },
        "object_continuity": {"status": "FAIL" if flaw else "PASS" if grounded else "UNCLEAR"},
        "physical_process": {"status": "UNCLEAR"},
    }
