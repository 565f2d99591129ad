import gc
import itertools
import json
import time
from email.utils import formatdate

import httpx
import pytest

from evaluation.problems import Refusal
from evaluation.vlm import Endpoint
from evaluation.vlm.client import Client
from evaluation.vlm.failures import CallFailed, Stopped, requested_delay
from tests.support.endpoint import HANG_UP, LoopbackEndpoint, Response, completion, error, whole_reply
from tests.support.installation import free_port
from tests.support.judging import KEY

GEMINI_DELAY = {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "0.3s"}
GEMINI_DAY = {"violations": [{"quotaId": "GenerateRequestsPerDayPerProjectPerModel-FreeTier"}]}


def gemini_error(status, message, *details):
    return Response(status, [{"error": {"code": status, "message": message, "details": list(details)}}])


def ask(endpoint, *responses, **options):
    """The endpoint gives these in turn, and then the last one for good."""
    if responses:
        endpoint.respond = lambda call: responses[min(call.number, len(responses) - 1)]
    with Client(Endpoint(endpoint.url, "test-vlm"), **options) as client:
        return whole_reply(client, "Which?", json_object=True)


def test_the_request_follows_the_protocol(endpoint):
    reply = ask(endpoint, "heads")
    [call] = endpoint.calls
    assert call.path == "/v1/chat/completions"
    assert "Authorization" not in call.headers
    del call.body["messages"]
    assert call.body == {
        "model": "test-vlm",
        "temperature": 0,
        "max_tokens": 2048,
        "response_format": {"type": "json_object"},
    }
    assert (reply.text, reply.model, reply.prompt_tokens, reply.completion_tokens) == (
        "heads",
        "served-model",
        100,
        10,
    )


@pytest.mark.parametrize(
    "fault",
    [
        error(429, "Slow down"),
        error(402, "Too much in flight", {"Retry-After": "0"}),
        error(500, "Oops"),
        Response(502, b"<html>Bad gateway</html>"),
        gemini_error(503, "The model is overloaded."),
        Response(200, {"error": {"code": 429, "message": "Rate-limited upstream"}}),
        Response(
            200, {"choices": [{"error": {"code": 502, "message": "Gone"}, "message": {"content": "tails"}}]}
        ),
        completion("tails", finish_reason="error"),
        Response(200, b'{"choices": [{"mess'),
        HANG_UP,
    ],
)
def test_a_passing_fault_is_retried(endpoint, fault):
    assert ask(endpoint, fault, fault, "heads").text == "heads"


@pytest.mark.parametrize(
    "fault", [error(429, "Wait", {"Retry-After": "0.3"}), gemini_error(429, "Wait", GEMINI_DELAY)]
)
def test_the_servers_delay_is_honoured(endpoint, fault):
    arrivals = []
    endpoint.respond = lambda call: arrivals.append(time.monotonic()) or ("heads" if call.number else fault)
    ask(endpoint)
    assert arrivals[1] - arrivals[0] >= 0.3


def test_a_delay_may_be_a_date():
    assert 900 < requested_delay({"retry-after": formatdate(time.time() + 1000, usegmt=True)}, "") <= 1000


@pytest.mark.parametrize(
    ("fault", "code"),
    [
        (error(401, "No auth credentials found"), "key_refused"),
        (error(403, "Forbidden"), "key_refused"),
        (gemini_error(400, "API key not valid.", {"reason": "API_KEY_INVALID"}), "key_refused"),
        (error(402, "Add more"), "no_credit"),
        (Response(200, {"error": {"code": 402, "message": "Add more"}}), "no_credit"),
        (error(429, "You exceeded your quota", code="insufficient_quota"), "no_credit"),
        (gemini_error(429, "Quota", GEMINI_DAY, GEMINI_DELAY), "quota_used_up"),
        (error(429, "Wait", {"Retry-After": "86400"}), "quota_used_up"),
        (error(404, "No endpoints found"), "unknown_model"),
        (error(400, "google/gemni is not a valid model ID"), "unknown_model"),
        (error(400, "The model `gemni` does not exist."), "unknown_model"),
    ],
)
def test_what_only_the_user_can_mend_stops_at_once(endpoint, fault, code):
    with pytest.raises(Stopped) as caught:
        ask(endpoint, fault)
    assert (caught.value.code, len(endpoint.calls)) == (code, 1)
    assert "The endpoint said" in str(caught.value)


@pytest.mark.parametrize(
    ("fault", "code", "calls"),
    [
        (error(500, "Oops"), "server_error", 8),
        (error(400, "At most 1 image may be provided"), "request_rejected", 1),
        (error(403, "Your input was flagged by moderation"), "content_filtered", 1),
        (completion(None, finish_reason="content_filter: PROHIBITED_CONTENT"), "content_filtered", 1),
        (Response(200, {"choices": [{"finish_reason": "stop", "index": 0}]}), "empty_reply", 1),
        (Response(200, {"choices": []}), "empty_reply", 1),
        (completion("<think>It may be heads"), "empty_reply", 1),
        (completion("heads", finish_reason="length"), "reply_truncated", 2),
    ],
)
def test_a_lasting_fault_is_a_named_failure(endpoint, fault, code, calls):
    with pytest.raises(CallFailed) as caught:
        ask(endpoint, fault)
    assert (caught.value.code, len(endpoint.calls)) == (code, calls)


def test_a_reply_that_trickles_for_ever_times_out(endpoint):
    endpoint.respond = lambda _: Response(200, (time.sleep(0.01) or b" " for _ in itertools.count()))
    with pytest.raises(CallFailed) as caught:
        ask(endpoint, timeout=0.1)
    assert caught.value.code == "timeout"


def test_thinking_that_uses_up_the_tokens_gets_more_once(endpoint):
    reply = ask(endpoint, completion("", finish_reason="length"), "<think>tails?</think>\nheads")
    assert [call.body["max_tokens"] for call in endpoint.calls] == [2048, 8192]
    assert (reply.text, reply.completion_tokens) == ("heads", 20)


def test_refused_parameters_are_left_out_and_stay_out(endpoint):
    complaints = {
        "max_tokens": "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.",
        "temperature": "Unsupported value: 'temperature' does not support 0 with this model.",
        "response_format": "JSON mode is not enabled for this model",
    }
    endpoint.respond = lambda call: next(
        (error(400, text) for name, text in complaints.items() if name in call.body), "heads"
    )
    with Client(Endpoint(endpoint.url, "test-vlm")) as client:
        for _ in range(2):
            assert whole_reply(client, "Which?", json_object=True).parameters == {
                "max_completion_tokens": 2048
            }
    assert len(endpoint.calls) == 5


def test_a_parameter_that_was_not_the_trouble_is_sent_again(endpoint):
    endpoint.respond = lambda call: error(400, "No talk of temperature") if call.text == "Bad" else "heads"
    with Client(Endpoint(endpoint.url, "test-vlm")) as client:
        with pytest.raises(CallFailed):
            whole_reply(client, "Bad")
        assert whole_reply(client, "Good").parameters["temperature"] == 0


@pytest.mark.parametrize(("kept", "fingerprint"), [(4096, ""), (2050, ""), (3000, "fp_ollama")])
def test_a_silently_cut_prompt_stops_the_run(endpoint, kept, fingerprint):
    with pytest.raises(Stopped, match="OLLAMA_CONTEXT_LENGTH"):
        ask(endpoint, completion("heads", usage={"prompt_tokens": kept}, system_fingerprint=fingerprint))


def test_a_whole_prompt_of_a_suspect_size_is_checked_once(endpoint):
    endpoint.respond = lambda call: completion("heads", usage={"prompt_tokens": 4090 + len(call.text)})
    with Client(Endpoint(endpoint.url, "test-vlm")) as client:
        assert [whole_reply(client, "Which?").text for _ in range(3)] == ["heads"] * 3
    assert len(endpoint.calls) == 4


def test_a_request_is_freed_without_the_garbage_collector(endpoint):
    gc.collect()
    gc.disable()
    try:
        ask(endpoint, "heads")
        requests = [each for each in gc.get_objects() if type(each) is httpx.Request]
    finally:
        gc.enable()
    assert not [request for request in requests if str(request.url).startswith(endpoint.url)]


def test_an_address_with_no_server_stops_the_run():
    with (
        Client(Endpoint(f"http://127.0.0.1:{free_port()}", "m")) as client,
        pytest.raises(Stopped, match="reach"),
    ):
        whole_reply(client, "Which?")


@pytest.mark.parametrize("status", [301, 302, 307, 308])
def test_a_key_follows_no_redirect(endpoint, status, monkeypatch):
    monkeypatch.setenv("PAWBENCH_VLM_API_KEY", KEY)
    with LoopbackEndpoint() as elsewhere, pytest.raises(Stopped, match="redirects to"):
        ask(endpoint, Response(status, b"", {"Location": f"{elsewhere.url}/chat/completions"}))
    assert elsewhere.calls == []


def test_a_key_that_is_echoed_is_struck_out(endpoint, monkeypatch):
    monkeypatch.setenv("PAWBENCH_VLM_API_KEY", f"{KEY}\n")
    assert ask(endpoint, f"heads {KEY}").raw == "heads [key]"
    assert endpoint.calls[0].headers["Authorization"] == f"Bearer {KEY}"
    escaped = json.dumps({"error": f"Bad key {KEY}"}).replace("/", "\\/").encode()
    for body in (escaped, f"Bad key {KEY}".encode()):
        with pytest.raises(Stopped, match=r"Bad key \[key\]$"):
            ask(endpoint, Response(401, body))


@pytest.mark.parametrize(
    "url",
    [
        "127.0.0.1:8000",
        f"http://u:{KEY[8:]}@127.0.0.1",
        f"http://127.0.0.1?key={KEY}",
        "http://127.0.0.1:x",
        "http://a\tb\x01/",
    ],
)
def test_a_bad_address_is_refused_without_repeating_it(url):
    with pytest.raises(Refusal) as caught:
        Endpoint(url, "m")
    assert KEY[8:] not in str(caught.value)


@pytest.mark.parametrize("tail", ["/v1", "/v1/", "/v1/chat/completions"])
def test_an_address_is_taken_as_people_paste_it(tail):
    assert Endpoint(f"http://127.0.0.1{tail}", "m").chat_url == "http://127.0.0.1/v1/chat/completions"
