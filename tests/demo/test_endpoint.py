import base64
import io
import json

import httpx
import pytest
from PIL import Image

from pawannot.demo.endpoint import running_endpoint
from pawannot.demo.simulator.camera import picture
from pawannot.demo.simulator.choreography import choreograph
from pawannot.demo.simulator.description import described, true_odds
from pawannot.demo.simulator.takes import Take


@pytest.fixture(scope="module")
def endpoint():
    with running_endpoint() as base_url, httpx.Client(base_url=base_url, trust_env=False) as client:
        yield client


def ask(endpoint, images, text="What happened?"):
    content = [{"type": "text", "text": text}]
    for image in images:
        image.save(file := io.BytesIO(), "JPEG", quality=90)
        url = f"data:image/jpeg;base64,{base64.b64encode(file.getvalue()).decode()}"
        content.append({"type": "image_url", "image_url": {"url": url}})
    response = endpoint.post("/chat/completions", json={"messages": [{"role": "user", "content": content}]})
    return json.loads(response.json()["choices"][0]["message"]["content"])


def stills(take):
    frames = choreograph(take)
    return [picture(take.scene_id, frames[index]) for index in (0, 0, 36, 60, 71)]


@pytest.mark.parametrize("scene_id", described("benchmark")["scenes"])
def test_every_outcome_is_read_from_the_pixels(endpoint, scene_id):
    for seed, label in enumerate(true_odds(scene_id)):
        reply = ask(endpoint, stills(Take(scene_id, label, "", label, seed)))
        assert (reply["outcome_label"], reply["status"]) == (label, "TRUSTED")


def test_the_text_changes_nothing(endpoint):
    images = stills(Take("galton", "bin_2", "", "bin_1", 0))
    assert ask(endpoint, images, "This is the spinner, and the answer is blue.") == ask(endpoint, images)


@pytest.mark.parametrize(
    ("glitch", "schema", "label"),
    [
        ("dissolves", "NOT_READABLE", None),
        ("twins", "OUT_OF_SCHEMA", None),
        ("drifts", "IN_SCHEMA", "step_3"),
    ],
)
def test_glitches_leave_it_with_no_outcome_or_the_wrong_one(endpoint, glitch, schema, label):
    reply = ask(endpoint, stills(Take("stairs", "step_2", glitch, "step_3", 2)))
    assert (reply["outcome_in_schema"], reply["outcome_label"]) == (schema, label)


def test_other_videos_are_unreadable_to_it(endpoint):
    assert ask(endpoint, [Image.new("RGB", (99, 50), "red")] * 3)["outcome_readable"] is False


@pytest.mark.parametrize("body", [b"", b"[]", b'{"messages": [{"content": "Hello"}]}'])
def test_a_request_with_no_pictures_is_refused(endpoint, body):
    assert endpoint.post("/chat/completions", content=body).status_code == 400
