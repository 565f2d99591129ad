import json
import os
import random
import signal
import subprocess
import threading

import pytest
from click.testing import CliRunner

from evaluation.problems import Conflict, Refusal
from pawannot.cli import pawannot
from tests.support.endpoint import HANG_UP, Response, completion, error, readout
from tests.support.factories import write_clip
from tests.support.installation import wait_until
from tests.support.judging import COLOURS, KEY, PROMPT, RUN, by_colour, readouts, write_colour_benchmark


class Folder:
    def __init__(self, path, endpoint, rollouts=5):
        self.package, self.videos = write_colour_benchmark(path, rollouts)
        self.output = path / "output"
        places = ["--benchmark", self.package, "--videos", self.videos, "--output", self.output]
        self.arguments = ["evaluate", *places, "--model", RUN, *endpoint.flags]

    def evaluate(self, *flags, status=0):
        result = CliRunner().invoke(
            pawannot, list(map(str, [*self.arguments, *flags])), catch_exceptions=False
        )
        assert result.exit_code == status, result.output
        return result

    def read(self, name):
        return json.loads((self.output / name).read_text())

    def rows(self):
        rows = map(json.loads, (self.output / "rows.jsonl").read_text().splitlines())
        return {(row["scene_id"], row["repeat_index"]): row for row in rows}

    def failures(self):
        return {slot: row["failure_code"] for slot, row in self.rows().items() if "failure_code" in row}


@pytest.fixture
def folder(tmp_path, endpoint):
    return Folder(tmp_path, endpoint)


def test_it_writes_the_released_files_blind_and_with_no_home(folder, endpoint, installation):
    installation.env["PAWBENCH_VLM_API_KEY"] = KEY
    endpoint.respond = lambda call: by_colour(call) | {"echo": call.headers["Authorization"]}
    result = installation.run(*folder.arguments)
    assert "status: ok" in result.stdout
    assert "10/10 done" in result.stderr and "0 failed, 2,200 tokens" in result.stderr
    tracks = folder.read("metrics.json")["tracks"]
    # 2 red, 2 green and 1 blue, against 62.5% and 37.5%.
    assert tracks["calibration"]["models"][RUN]["track_average"]["value"] == 22.5
    assert tracks["coverage"]["models"][RUN]["track_average"]["value"] == 100
    row = folder.rows()["wheel", 1]
    assert (row["sample_id"], row["outcome_label"]) == (f"{RUN}::wheel::r001::repeat=1", "green")
    assert row["trustworthiness_audit"]["status"] == "TRUSTED"
    provenance = row["provenance"]
    assert (provenance["model"], provenance["frame_indices"]) == ("test-vlm", [0, 2, 3])
    assert provenance["prompt_hash"] == folder.read("run.json")["evaluator_digest"]
    assert provenance["readout"].keys() >= {"raw_reply", "prompt_tokens", "completion_tokens", "seconds"}
    assert RUN in (folder.output / "report.html").read_text()
    assert len(endpoint.calls) == 20
    assert not any(secret in call.text for call in endpoint.calls for secret in (RUN, PROMPT, "0.625", "r00"))
    written = "".join(path.read_text() for path in folder.output.iterdir())
    assert KEY not in written + result.stdout + result.stderr
    assert not installation.home.exists()


def test_a_fifth_of_the_calls_failing_changes_no_metric(tmp_path, endpoint):
    folder = Folder(tmp_path, endpoint, rollouts=25)
    folder.evaluate()
    clean = folder.read("metrics.json")
    faults = [error(429, "Busy"), error(500, "Oops"), HANG_UP, completion("Hmm {"), completion(None)]
    faults += [
        Response(200, {"error": {"code": 502, "message": "Gone"}}),
        completion("re", finish_reason="length"),
    ]
    chance = random.Random(0)
    endpoint.respond = lambda call: chance.choice(faults) if chance.random() < 0.2 else by_colour(call)
    folder.output = tmp_path / "faulty"
    # One at a time, so that the seed decides which calls fail.
    folder.evaluate("--output", folder.output, "--concurrency", 1)
    assert len(endpoint.calls) > 215
    assert folder.read("metrics.json") == clean


def test_a_rerun_judges_only_failures_and_changed_files(folder, endpoint):
    (folder.videos / "bag/r004.mp4").write_bytes(b"no video")
    (folder.videos / "bag/r003.mp4").unlink()
    endpoint.respond = lambda call: readout("teal") if by_colour(call) == readout("blue") else by_colour(call)
    result = folder.evaluate(status=1)
    assert f"blocker: coverage:infrastructure_failure:{RUN}:bag" in result.stdout
    expected = {("wheel", 2): "unknown_label", ("bag", 2): "unknown_label"}
    assert folder.failures() == expected | {("bag", 3): "missing_video", ("bag", 4): "undecodable_video"}

    endpoint.respond, endpoint.calls = by_colour, []
    for name in ("bag/r003.mp4", "bag/r004.mp4", "wheel/r000.mp4"):
        write_clip(folder.videos / name, COLOURS[2])
    os.utime(folder.videos / "wheel/r001.mp4", (0, 0))
    folder.evaluate()
    assert len(readouts(endpoint)) == 5
    assert folder.rows()["wheel", 0]["outcome_label"] == "blue"


def test_a_changed_file_that_is_not_judged_again_loses_its_verdict(folder):
    folder.evaluate()
    for index in range(2):
        write_clip(folder.videos / f"bag/r00{index}.mp4", COLOURS[2])
    folder.evaluate("--limit", 1, status=1)
    assert folder.failures() == {("bag", 1): "not_judged"}


def test_a_failed_audit_blocks_nothing_and_only_it_is_retried(folder, endpoint):
    endpoint.respond = lambda call: "No idea." if call.is_audit else by_colour(call)
    assert "10 audits failed" in folder.evaluate("--concurrency", 1).stderr
    assert len(endpoint.calls) == 10 + 5 * 3
    endpoint.respond, endpoint.calls = by_colour, []
    folder.evaluate()
    assert [call.is_audit for call in endpoint.calls] == [True] * 10
    assert folder.rows()["bag", 0]["trustworthiness_audit"]["status"] == "TRUSTED"


def test_a_model_that_writes_no_json_is_asked_plainly(folder, endpoint):
    endpoint.respond = lambda call: "Red." if "Do not write JSON" in call.text else "It is not blue."
    folder.evaluate("--no-audit")
    assert {row["outcome_label"] for row in folder.rows().values()} == {"red"}
    assert "response_format" not in endpoint.calls[-1].body


def test_other_settings_are_never_mixed_in(folder, endpoint, tmp_path):
    folder.evaluate("--limit", 1, status=1)
    (tmp_path / "prompt.txt").write_text("Pick from {{labels}}")
    others = {
        "--vlm-model": "b",
        "--model": "b",
        "--vlm-base-url": f"{endpoint.url}/b",
        "--readout-prompt": tmp_path / "prompt.txt",
    }
    for flags in others.items():
        with pytest.raises(Conflict, match="other settings"):
            folder.evaluate(*flags)
    table = folder.package / "scenes.jsonl"
    table.write_text(table.read_text().replace("Spin.", "Spin twice."))
    with pytest.raises(Conflict, match="scenes and rubrics"):
        folder.evaluate()
    assert len(endpoint.calls) == 2


def test_more_tokens_mend_cut_replies_without_paying_for_the_rest_again(folder, endpoint):
    def respond(call):
        is_cut = by_colour(call) == readout("blue") and call.body["max_tokens"] < 10_000
        return completion("", finish_reason="length") if is_cut else by_colour(call)

    endpoint.respond = respond
    assert "Raise --max-tokens" in folder.evaluate("--no-audit", status=1).stderr
    endpoint.calls = []
    folder.evaluate("--no-audit", "--max-tokens", 10_000)
    assert len(endpoint.calls) == 2


def test_another_evaluators_results_are_not_overwritten(folder):
    folder.output.mkdir()
    (folder.output / "rows.jsonl").write_text("{}\n")
    with pytest.raises(Conflict, match="some other way"):
        folder.evaluate()
    assert (folder.output / "rows.jsonl").read_text() == "{}\n"


def test_a_mistyped_model_can_be_corrected(folder, endpoint):
    endpoint.respond = lambda call: error(404, "No such") if call.body["model"] == "typo" else by_colour(call)
    with pytest.raises(Refusal, match="no such model"):
        folder.evaluate("--vlm-model", "typo")
    assert set(folder.failures().values()) == {"not_judged"}
    folder.evaluate()


def test_failure_upon_failure_stops_the_run(tmp_path, endpoint):
    folder = Folder(tmp_path, endpoint, rollouts=15)
    endpoint.respond = lambda _: error(400, "At most 1 image may be provided")
    with pytest.raises(Refusal, match=r"20 videos in a row.*At most 1 image"):
        folder.evaluate("--concurrency", 1)
    assert len(endpoint.calls) == 20


def test_a_dry_run_counts_what_is_then_sent(folder, endpoint, tmp_path):
    (tmp_path / "prompt.txt").write_text("Pick from {{labels}}")
    flags = ["--readout-prompt", tmp_path / "prompt.txt"]
    counts = folder.evaluate("--dry-run", *flags).stdout
    assert not endpoint.calls and not folder.output.exists()
    folder.evaluate(*flags)
    assert f"10 videos in 20 calls with {sum(len(call.images) for call in endpoint.calls)} images" in counts
    assert readouts(endpoint)[0].text.endswith('Pick from "red", "green", "blue"')
    assert "response_format" not in readouts(endpoint)[0].body


def test_a_key_given_in_place_of_its_variable_is_not_repeated(folder):
    assert KEY not in folder.evaluate("--vlm-api-key-env", KEY, status=2).output


@pytest.mark.parametrize(("ending", "most_repeated"), [(signal.SIGKILL, 3), (signal.SIGTERM, 0)])
def test_a_rerun_repeats_at_most_the_calls_in_flight(folder, endpoint, installation, ending, most_repeated):
    released = threading.Event()
    endpoint.respond = lambda call: (call.number < 9 or released.wait()) and by_colour(call)
    process = installation.start(*folder.arguments, "--concurrency", 3, stderr=subprocess.PIPE)
    wait_until(lambda: len(endpoint.calls) == 12)
    process.send_signal(ending)
    released.set()
    assert "Traceback" not in process.communicate()[1]
    folder.evaluate()
    assert len(endpoint.calls) == 20 + most_repeated
