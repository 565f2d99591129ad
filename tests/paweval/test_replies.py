import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluation.benchmark import Rubric, Scene, Track
from evaluation.paweval.audit import read_audit
from evaluation.paweval.prompts import AUDIT, READOUT, fill, read_prompt
from evaluation.paweval.readout import read_readout
from evaluation.problems import Refusal
from evaluation.vlm.failures import CallFailed
from tests.support.endpoint import audit, readout

ALIASES = {"head side": "heads", "edge": "out_of_schema"}
COIN = Scene(
    "coin", Track.COVERAGE, ("heads", "tails", "no_pin_contact"), outcome_rubric=Rubric(aliases=ALIASES)
)
HEADS, TAILS = json.dumps(readout("heads")), json.dumps(readout("tails"))


def reply(label, status, readable=True):
    return json.dumps({"outcome_label": label, "outcome_in_schema": status, "outcome_readable": readable})


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        (HEADS, "heads"),
        (f"```json\n{HEADS}\n```", "heads"),
        (f"Not tails, but:\n{HEADS}\nI hope that helps.", "heads"),
        (f"[{HEADS}]", "heads"),
        ('{"outcome_label": "Heads", "scene_id": "other", "confidence": NaN}', "heads"),
        (reply("Head side", "in schema"), "heads"),
        (reply("no_pin_contact", "IN_SCHEMA"), "no_pin_contact"),
        ("Heads.", "heads"),
        ('**"No pin contact"**', "no_pin_contact"),
        (reply(None, "NOT_READABLE", False), "unreadable"),
        (reply("null", "UNREADABLE", False), "unreadable"),
        ("Unreadable.", "unreadable"),
        (reply(None, "OUT_OF_SCHEMA"), "out_of_schema"),
        (reply("it melts", "OUT_OF_SCHEMA"), "out_of_schema"),
        (reply("edge", "IN_SCHEMA"), "out_of_schema"),
    ],
)
def test_a_clear_reply_gives_its_answer(text, answer):
    assert read_readout(text, COIN).answer == answer


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("not heads", "malformed_reply"),
        ("heads or tails", "malformed_reply"),
        ("heads?", "malformed_reply"),
        ("I cannot see any video.", "malformed_reply"),
        ("{}", "malformed_reply"),
        ("null", "malformed_reply"),
        (HEADS[:-5], "malformed_reply"),
        (f'{{"first_thought": {HEADS}, "outcome_label": "ta', "malformed_reply"),
        (reply(None, "IN_SCHEMA"), "malformed_reply"),
        (reply(None, None), "malformed_reply"),
        (reply("heads", "PERHAPS"), "malformed_reply"),
        (reply("not heads", "IN_SCHEMA"), "unknown_label"),
        (reply("head", "IN_SCHEMA"), "unknown_label"),
        (reply(["heads", "tails"], "IN_SCHEMA"), "unknown_label"),
        (reply("heads", "UNREADABLE", False), "contradictory_reply"),
        (reply("heads", "OUT_OF_SCHEMA"), "contradictory_reply"),
        (reply("heads", "IN_SCHEMA", False), "contradictory_reply"),
        (f"{HEADS} or {TAILS}", "contradictory_reply"),
    ],
)
def test_an_unclear_reply_is_a_failure_and_never_no_outcome(text, code):
    with pytest.raises(CallFailed) as caught:
        read_readout(text, COIN)
    assert caught.value.code == code


def test_labels_are_opaque_text():
    labels = ("NA", "nan", "None", "true", "1", "01", "-1", "1.10", "1.1", "Red", "red")
    scene = replace(COIN, labels=labels)
    for label in labels:
        assert (
            read_readout(reply(label, "IN_SCHEMA"), scene).answer
            == read_readout(label, scene).answer
            == label
        )
    for label in ("true", "1", "-1", "1.10"):
        assert read_readout(f'{{"outcome_label": {label}}}', scene).answer == label
    for unclear in ("RED", '{"outcome_label": null}'):
        with pytest.raises(CallFailed):
            read_readout(unclear, scene)


VALUES = st.sampled_from(
    ["heads", "IN_SCHEMA", "UNREADABLE", "PASS", "TRUSTED", "\0\ud800", 1, True, False, None]
)
KEYS = st.sampled_from([*readout(""), *audit()])


@given(
    st.dictionaries(
        KEYS, st.recursive(VALUES, lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner), max_leaves=4)
    ),
    st.sampled_from([readout("heads"), audit(), {}]),
)
def test_any_reply_gives_something_storable_or_a_named_failure(changes, base):
    for read in (lambda text: read_readout(text, COIN).document(COIN), lambda text: read_audit(text, COIN)):
        try:
            document = read(json.dumps(base | changes))
        except CallFailed as failure:
            assert failure.code
        else:
            assert b'"\\u0000' not in json.dumps(document, ensure_ascii=False).encode()


def test_an_audit_gets_our_scene_id_and_loses_unknown_keys():
    read = read_audit(json.dumps(audit("questionable") | {"scene_id": "x", "mood": "fine"}), COIN)
    assert (read["scene_id"], read["status"], read["action_execution"]["target_hit"]) == (
        "coin",
        "QUESTIONABLE",
        "YES",
    )
    assert "mood" not in read


@pytest.mark.parametrize(
    "change", [{"status": "FINE"}, {"physical_process": None}, {"scene_grounding": {"status": "OK"}}]
)
def test_an_audit_outside_the_protocol_is_a_failure(change):
    with pytest.raises(CallFailed):
        read_audit(json.dumps(audit() | change), COIN)


def test_an_echoed_prompt_is_no_answer():
    for prompt, read in ((READOUT, read_readout), (AUDIT, read_audit)):
        with pytest.raises(CallFailed):
            read(fill(prompt, COIN, Rubric()), COIN)


def test_a_scenes_text_stays_text():
    scene, rubric = replace(COIN, action=r"Say {{labels}} \1"), Rubric(sections=(("Notes", ("Look late.",)),))
    assert fill("{{ action }}\n{{rules}}", scene, rubric) == "Say {{labels}} \\1\nNotes:\n- Look late."


def test_a_prompt_file_with_an_unknown_placeholder_is_refused(tmp_path):
    (tmp_path / "prompt.txt").write_text("Made by {{model}}")
    with pytest.raises(Refusal, match=r"unknown placeholder \{\{model\}\}"):
        read_prompt(tmp_path / "prompt.txt")
