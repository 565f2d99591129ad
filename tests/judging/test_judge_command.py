import json
import signal
import subprocess
import threading

import httpx
import pytest

from tests.support.endpoint import error
from tests.support.installation import wait_until
from tests.support.judging import KEY, LABELS, RUN, by_colour, write_colour_benchmark


@pytest.fixture
def home(installation, tmp_path):
    package, videos = write_colour_benchmark(tmp_path)
    installation.run("import", "benchmark", package)
    installation.run("import", "videos", videos, "--model", RUN)
    return installation


def labels(home):
    rows = map(json.loads, home.run("export", "rows").stdout.splitlines())
    return sorted((row["repeat_index"], row["outcome_label"]) for row in rows)


ALL_LABELS = sorted([(index, LABELS[index % 3]) for index in range(5)] * 2)


def test_a_typo_a_trial_on_a_study_and_then_the_rest(home, endpoint):
    endpoint.respond = lambda call: error(404, "No such") if call.body["model"] == "typo" else by_colour(call)
    assert "no such model" in home.run("judge", *endpoint.flags, "--vlm-model", "typo", status=1).stderr
    endpoint.calls = []
    home.run("study", "create", "pilot", "--per-scene", 2)
    assert "4 videos in 8 calls" in home.run("judge", *endpoint.flags, "--study", "pilot", "--dry-run").stdout
    home.run("judge", *endpoint.flags, "--study", "pilot", "--limit", 1)
    assert "Keeping to the study pilot" in home.run("judge", "--judge", "test-vlm").stderr
    assert len(endpoint.calls) == 8
    assert "has 10 verdicts" in home.run("judge", "--all-videos").stdout
    assert (len(endpoint.calls), labels(home)) == (20, ALL_LABELS)


def test_an_interrupt_loses_nothing_and_leaves_nothing_queued(home, endpoint):
    released = threading.Event()
    endpoint.respond = lambda call: (call.number < 5 or released.wait()) and by_colour(call)
    process = home.start("judge", *endpoint.flags, "--concurrency", 2, stderr=subprocess.PIPE)
    wait_until(lambda: len(endpoint.calls) == 7)
    process.send_signal(signal.SIGTERM)
    assert any("Saving the replies" in line for line in process.stderr)
    released.set()
    assert "Interrupted" in process.communicate()[1]
    assert "with 0 videos to go" in home.run("judge", "--stop").stdout
    home.run("judge")
    assert (len(endpoint.calls), labels(home)) == (20, ALL_LABELS)


def test_a_server_without_the_key_leaves_the_jobs_to_the_command(home, endpoint):
    home.serve()
    home.env["PAWBENCH_VLM_API_KEY"] = KEY
    code = "from pawannot.judging.models import Judge; print(Judge.objects.get().error_code)"
    # With a broker the command only queues, and sends no message.
    queued = home.start("judge", *endpoint.flags, env=home.env | {"PAWANNOT_BROKER_URL": "redis://127.0.0.1"})
    assert queued.wait() == 0
    wait_until(lambda: "waiting_for_key" in home.run("shell", "-c", code).stdout)
    assert not endpoint.calls
    home.run("judge", *endpoint.flags)
    assert {call.headers["Authorization"] for call in endpoint.calls} == {f"Bearer {KEY}"}
    assert httpx.get(f"{home.url}/healthz").is_success
    assert not any(KEY.encode() in path.read_bytes() for path in home.home.rglob("*") if path.is_file())
