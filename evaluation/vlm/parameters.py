"""A request's parameters, less those that the model turns out to refuse."""

from collections.abc import Mapping, Set
from typing import Any

from evaluation.vlm.failures import REJECTED, CallFailed

# Other words that an error uses for a parameter.
SPELLINGS = {"response_format": ("json_object", "json mode", "response format", "response_mime_type")}


def build_parameters(
    *, temperature: float | None, max_tokens: int, json_object: bool, refused: Set[str]
) -> dict[str, Any]:
    parameters = {
        "temperature": temperature,
        # OpenAI's newer models take only the second name, and many other servers only the first.
        "max_completion_tokens" if "max_tokens" in refused else "max_tokens": max_tokens,
        "response_format": {"type": "json_object"} if json_object else None,
    }
    return {name: value for name, value in parameters.items() if value is not None and name not in refused}


def refused_parameter(failure: CallFailed, parameters: Mapping[str, Any]) -> str | None:
    """The first of the parameters that the endpoint's complaint names."""
    complaint = str(failure).lower() if failure.code == REJECTED else ""
    named = [
        (complaint.index(word), name)
        for name in parameters
        for word in (name, *SPELLINGS.get(name, ()))
        if word in complaint
    ]
    return min(named)[1] if named else None
