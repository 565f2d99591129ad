"""Reading a chat completion, which a status of 200 does not guarantee."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from evaluation.formats.jsonl import UNSTORABLE
from evaluation.vlm.failures import CallFailed, Transient, error_message, http_failure


@dataclass(frozen=True)
class Reply:
    # Everything that the model wrote.
    raw: str
    finish_reason: str
    # The model that answered, as the endpoint names it.
    model: str
    fingerprint: str
    prompt_tokens: int
    completion_tokens: int
    seconds: float
    # What was sent beside the messages, after any that the model refuses were left out.
    parameters: Mapping[str, Any]

    @property
    def text(self) -> str:
        """Without the thinking. Some chat templates open that themselves, so only its end shows."""
        after = re.split(r"</think(?:ing)?>|</thought>", self.raw)[-1]
        return re.split(r"<think(?:ing)?>|<thought>", after)[0].strip()

    @property
    def problem(self) -> CallFailed | None:
        """Why the text is not the model's whole answer, if it is not."""
        if self.finish_reason == "length":
            return CallFailed("reply_truncated", "The reply ran out of tokens. Raise --max-tokens.")
        if self.finish_reason.startswith("content_filter"):
            return CallFailed("content_filtered", "The provider's content filter withheld the reply.")
        if not self.text:
            return CallFailed("empty_reply", "The reply has no text.")
        return None


def read_reply(body: Any, seconds: float, parameters: Mapping[str, Any]) -> Reply:
    completion = first_object(body)
    choice = first_object(completion.get("choices"))
    # OpenRouter has sent its 200 by the time that its provider fails.
    if error := completion.get("error") or choice.get("error"):
        status = str(first_object(error).get("code"))
        raise http_failure(int(status) if re.fullmatch(r"[45]\d\d", status) else 502, {}, error)
    if choice.get("finish_reason") == "error":
        raise Transient("server_error", "The provider failed in the middle of its reply.")
    if "choices" not in completion:
        raise Transient(
            "not_a_completion", f"The endpoint sent no chat completion, but: {error_message(body)}"
        )
    usage = first_object(completion.get("usage"))
    prompt_tokens = count(usage.get("prompt_tokens"))
    return Reply(
        raw=storable(text_of(first_object(choice.get("message")).get("content"))),
        finish_reason=storable(str(choice.get("finish_reason") or "")).lower(),
        model=storable(str(completion.get("model") or "")),
        fingerprint=str(completion.get("system_fingerprint") or ""),
        prompt_tokens=prompt_tokens,
        # Gemini bills for thinking, and counts it in the total alone.
        completion_tokens=max(
            count(usage.get("completion_tokens")), count(usage.get("total_tokens")) - prompt_tokens
        ),
        seconds=seconds,
        parameters=parameters,
    )


def first_object(value: Any) -> dict[str, Any]:
    if isinstance(value, list) and value:
        value = value[0]
    return value if isinstance(value, dict) else {}


def count(value: Any) -> int:
    return value if isinstance(value, int) and 0 <= value < 2**31 else 0


def text_of(content: Any) -> str:
    if isinstance(content, list):
        return "".join(text_of(first_object(part).get("text")) for part in content)
    return content if isinstance(content, str) else ""


def storable(text: str) -> str:
    """PostgreSQL holds no NUL, and UTF-8 no half of a surrogate pair."""
    return UNSTORABLE.sub("\ufffd", text)
