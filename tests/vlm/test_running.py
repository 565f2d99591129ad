import signal
import threading

import pytest

from evaluation.problems import Refusal
from evaluation.vlm import Endpoint
from evaluation.vlm.client import Client
from evaluation.vlm.failures import RATE_LIMITED, Stopped, Transient
from evaluation.vlm.journal import Journal
from evaluation.vlm.pacing import FIRST_CALLS, Pace
from evaluation.vlm.running import run_calls
from tests.support.endpoint import error, whole_reply
from tests.support.installation import wait_until


def run(endpoint, count, save, concurrency=8):
    with Client(Endpoint(endpoint.url, "test-vlm"), concurrency) as client:

        def work(item):
            yield whole_reply(client, str(item)).text

        run_calls(client, range(count), work, save)


def test_calls_reach_the_concurrency_and_never_pass_it(endpoint):
    def respond(call):
        wait_until(lambda: call.number < 8 or endpoint.most_in_flight >= 8)
        return call.text

    endpoint.respond, saved = respond, []
    run(endpoint, 100, saved.append)
    assert sorted(map(int, saved)) == list(range(100))
    assert endpoint.most_in_flight == 8


def test_a_wrong_key_costs_only_the_first_few_calls(endpoint):
    endpoint.respond = lambda _: error(401, "Who?")
    with pytest.raises(Stopped, match="Who"):
        run(endpoint, 1000, print, concurrency=64)
    assert len(endpoint.calls) <= FIRST_CALLS


def test_a_full_disk_stops_the_paying(endpoint):
    def save(_):
        raise OSError("No space left on device")

    endpoint.respond = lambda call: call.text
    with pytest.raises(OSError, match="No space"):
        run(endpoint, 1000, save)
    assert len(endpoint.calls) <= 8


def test_ctrl_c_saves_every_reply_that_was_paid_for(endpoint, caplog):
    def respond(call):
        if call.number == 20:
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        wait_until(lambda: call.number < 20 or "Saving the replies" in caplog.text)
        return call.text

    endpoint.respond, saved = respond, []
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        run(endpoint, 1000, saved.append)
    assert signal.signal(signal.SIGINT, before) is signal.default_int_handler
    assert sorted(saved) == sorted(call.text for call in endpoint.calls)
    assert len(saved) <= 28


def succeed(pace, times):
    for _ in range(times):
        with pace.turn():
            pass


@pytest.mark.parametrize(("code", "limit"), [(RATE_LIMITED, 10), ("server_error", 12.8)])
def test_the_pace_backs_off_and_recovers(code, limit):
    pace = Pace(most=20, timeout=120)
    succeed(pace, 16)
    assert pace.limit == 20
    # Two calls that were out together: one rate limit between them, but two faults.
    with pytest.raises(Transient), pace.turn(), pace.turn():
        raise Transient(code, "")
    assert pace.limit == pytest.approx(limit)
    succeed(pace, 200)
    assert pace.limit == 20


def test_the_pace_does_not_outrun_a_slow_server():
    pace = Pace(most=32, timeout=120)
    pace.adjust(seconds=40)
    assert pace.limit == FIRST_CALLS
    pace.adjust(seconds=70)
    assert pace.limit == FIRST_CALLS - 1


def journal(path):
    return Journal(path, key=lambda record: record["key"])


def test_a_journal_cut_at_any_byte_keeps_its_whole_records(tmp_path):
    path = tmp_path / "journal.jsonl"
    with journal(path) as first:
        for key in range(2):
            first.append({"key": key})
    whole = path.read_bytes()
    for size in range(len(whole)):
        path.write_bytes(whole[:size])
        with journal(path) as resumed:
            resumed.append({"key": "new"})
        with journal(path) as last:
            assert len(last.places) == whole[:size].count(b"\n") + 1
            assert last.get("new") == {"key": "new"}


def test_a_journal_has_one_writer(tmp_path):
    with journal(tmp_path / "j"), pytest.raises(Refusal, match="Another run"), journal(tmp_path / "j"):
        pass
