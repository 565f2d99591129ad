"""What an endpoint's errors mean: try again, fail this call, or stop the run."""

import json
import re
import time
from collections.abc import Mapping
from email.utils import mktime_tz, parsedate_tz
from typing import Any

from evaluation.problems import Refusal


class CallFailed(Exception):
    """One call gave no reply. Others may."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class Transient(CallFailed):
    """The same call may work later. `delay` is how long the server asked us to wait."""

    def __init__(self, code: str, message: str, delay: float | None = None) -> None:
        super().__init__(code, message)
        self.delay = delay


class Stopped(Refusal):
    """No further call can work until the user acts."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


RATE_LIMITED = "rate_limited"
REJECTED = "request_rejected"
UNREACHABLE = "unreachable"

LONGEST_DELAY_SECONDS = 600
LONGEST_MESSAGE = 400

# Providers disagree on the status of each of these, so their own words decide too.
NO_CREDIT = re.compile(r"insufficient_quota|credit balance is too low|insufficient (credits|balance)", re.I)
DAILY_QUOTA = re.compile(r'"quotaId": "[^"]*PerDay|models-per-day')
WRONG_KEY = re.compile(r"API_KEY_INVALID|invalid.api.key|API key (not valid|expired)|valid API key", re.I)
UNKNOWN_MODEL = re.compile(
    r"model_not_found|not a valid model|(unknown|invalid) model|model name format|"
    r"model\W+\S* ?(does not exist|not found)|pinned to",
    re.I,
)
FLAGGED = re.compile(r"moderation|flagged|guardrail|content.(filter|policy)", re.I)


def http_failure(status: int, headers: Mapping[str, str], body: Any) -> CallFailed | Stopped:
    """The meaning of an error. `body` is its parsed JSON, or else its text."""
    said = f"The endpoint said ({status}): {error_message(body)}"
    words = json.dumps(body)
    delay = requested_delay(headers, words)
    if 300 <= status < 400:
        place = headers.get("location", "elsewhere").partition("?")[0]
        advice = "A key follows no redirect: if you trust that address, give it as --vlm-base-url."
        return Stopped("redirected", f"The endpoint redirects to {place}. {advice}")
    if (status == 402 and delay is None) or NO_CREDIT.search(words):
        return Stopped("no_credit", f"The account has no credit. Add some, and run again. {said}")
    if status in (402, 429):
        if DAILY_QUOTA.search(words) or (delay or 0) > LONGEST_DELAY_SECONDS:
            return Stopped("quota_used_up", f"The account's quota is used up. Run again later. {said}")
        return Transient(RATE_LIMITED, said, delay)
    if status >= 500 or status in (408, 409):
        return Transient("server_error", said, delay and min(delay, LONGEST_DELAY_SECONDS))
    if status != 401 and FLAGGED.search(words):
        return CallFailed("content_filtered", said)
    if status in (401, 403) or WRONG_KEY.search(words):
        advice = "Check the variable that --vlm-api-key-env names."
        return Stopped("key_refused", f"The API key is wrong, missing or not allowed. {advice} {said}")
    if status in (404, 405) or UNKNOWN_MODEL.search(words):
        advice = "Check --vlm-model, and --vlm-base-url, which mostly ends in /v1."
        return Stopped("unknown_model", f"There is no such model at that address. {advice} {said}")
    return CallFailed(REJECTED, said)


def error_message(body: Any) -> str:
    """The sentence in an error, under whatever the provider has wrapped around it."""
    if isinstance(body, list) and body:
        return error_message(body[0])
    if isinstance(body, dict):
        # OpenRouter's own sentence is "Provider returned error", with the provider's beside it.
        if isinstance(metadata := body.get("metadata"), dict) and metadata.get("raw"):
            return error_message(f"{body.get('message', '')}: {metadata['raw']}")
        if inner := body.get("error") or body.get("message") or body.get("detail"):
            return error_message(inner)
    text = " ".join(str(body).split())[:LONGEST_MESSAGE]
    return "".join(filter(str.isprintable, text)) or "nothing"


def requested_delay(headers: Mapping[str, str], words: str) -> float | None:
    """Retry-After as seconds or as a date, or Gemini's `retryDelay`, which comes in the body."""
    header = headers.get("retry-after", "").strip()
    if re.fullmatch(r"\d+(\.\d+)?", header):
        return float(header)
    if date := parsedate_tz(header):
        return max(mktime_tz(date) - time.time(), 0)
    found = re.search(r"retryDelay\W+(\d+(\.\d+)?)s", words)
    return float(found[1]) if found else None
