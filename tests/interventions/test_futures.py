import json
import re
import threading

import pytest

from tests.support.endpoint import LoopbackEndpoint, error, offered_labels, readout
from tests.support.installation import wait_until


def is_mapping(call):
    return "<prediction>" in call.text


def vlm(call):
    """Always expects heads, and a ball that bursts, in other words each time. As a judge it reads that."""
    if is_mapping(call):
        burst = {**readout(None), "outcome_in_schema": "OUT_OF_SCHEMA"}
        return readout("heads") if "heads" in offered_labels(call) else burst
    future = f"Take {call.number}: " + ("it lands face up." if "coin" in call.text else "the ball bursts.")
    return {"future": future, "prompt": f"Film this. {future}"} if '"future"' in call.text else future


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


@pytest.fixture
def home(installation, package):
    installation.run("import", "benchmark", package)
    return installation


def test_futures_are_sampled_blind_mapped_by_the_judge_and_scored_as_a_run(home):
    with LoopbackEndpoint(vlm) as sampled, LoopbackEndpoint(vlm) as judge:
        home.run("judge", *judge.flags, "--judge", "reader", "--define-only")
        assert "Would make 8 calls" in home.run("sample-futures", *sampled.flags, "--dry-run").stdout
        assert (
            "TVD by scene: coin 25.0" in home.run("sample-futures", *sampled.flags, "--scenes", "coin").stdout
        )
        assert "test-vlm+futures: TVD 25.0, SPR 100.0" in home.run("sample-futures", *sampled.flags).stdout
        assert (len(sampled.calls), len(judge.calls)) == (8, 8)
        assert "another --condition" not in home.run("sample-futures", *sampled.flags).stderr
        assert (len(sampled.calls), len(judge.calls)) == (8, 8)
    for call in sampled.calls:
        assert len(call.images) == 1 and not {"temperature", "response_format"} & set(call.body)
        assert not re.search("heads|in_cup|0.75|A hand", call.text)
    for call in judge.calls:
        assert call.body["temperature"] == 0 and not re.search("test-vlm|0.75|A hand", call.text)
    exported = [
        json.loads(line) for line in home.run("export", "rows", "--judge", "reader").stdout.splitlines()
    ]
    for rows in (exported, lines(home.folder / "futures/rows.jsonl")):
        assert [row.get("outcome_label") for row in rows] == ["heads"] * 4 + [None] * 4
        assert rows[-1]["observation"] == "null_observation"


def test_pe_is_scored_before_any_video_and_a_failure_is_retried_alone(installation, package):
    def flaky(call):
        if call.number == 0:
            return error(503, "Busy")
        if call.number in (1, 2):
            return "I would rather not write JSON."
        return error(400, "Bad request") if call.number == 12 else vlm(call)

    with LoopbackEndpoint(flaky) as endpoint:
        command = [
            "plan",
            "pe",
            "--output",
            "pe.jsonl",
            "--benchmark",
            package,
            "--concurrency",
            1,
            *endpoint.flags,
        ]
        assert "have no answer" in installation.run(*command, status=1).stderr
        assert not (installation.folder / "pe.jsonl").exists()
        rows = lines(installation.folder / "pe.jsonl.choices/rows.jsonl")
        failed = [row for row in rows if row["observation"] == "infrastructure_failure"]
        undrawn = sum(not row["provenance"]["future"] for row in failed)
        before = len(endpoint.calls)
        assert "test-vlm+pe-choices: TVD 25.0" in installation.run(*command).stdout
        assert len(endpoint.calls) - before == len(failed) + undrawn > 0
    plan = lines(installation.folder / "pe.jsonl")
    assert [line["target"] for line in plan] == ["heads"] * 4 + [None] * 4
    assert len({line["prompt"] for line in plan}) == 8
    assert not any("Film this" in call.text for call in endpoint.calls)


def test_a_kill_repeats_only_the_calls_in_flight(installation, package):
    release = threading.Event()

    def slow(call):
        if call.number >= 5:
            release.wait(60)
        return vlm(call)

    with LoopbackEndpoint(slow) as endpoint:
        command = ["sample-futures", "--benchmark", package, "--concurrency", 2, *endpoint.flags]
        process = installation.start(*command)
        wait_until(lambda: len(endpoint.calls) == 7)
        installation.kill(process)
        release.set()
        installation.run(*command)
    assert sum(not is_mapping(call) for call in endpoint.calls) == 8 + 2


def test_the_same_words_are_mapped_once_and_other_results_need_another_name(home):
    answers = ["heads"]

    def terse(call):
        return answers[0] if is_mapping(call) else f"It lands {answers[0]}."

    with LoopbackEndpoint(terse) as endpoint:
        command = ["sample-futures", "--scenes", "coin", *endpoint.flags]
        home.run(*command)
        assert len(endpoint.calls) == 5
        answers[0] = "tails"
        assert "another --condition" in home.run(*command, "--seed", 1, status=1).stderr
        assert "coin 75.0" in home.run(*command, "--seed", 1, "--condition", "again").stdout
        assert len(endpoint.calls) == 10


def test_a_wrong_key_stops_at_once(installation, package):
    with LoopbackEndpoint(lambda call: error(401, "Invalid API key")) as endpoint:
        result = installation.run("sample-futures", "--benchmark", package, *endpoint.flags, status=1)
    assert "key" in result.stderr and len(endpoint.calls) < 8
