"""How a judge is set up."""

from dataclasses import dataclass, field
from typing import Any

from evaluation.paweval.prompts import Prompts
from evaluation.vlm.endpoint import DEFAULT_CONCURRENCY, DEFAULT_MAX_TOKENS, DEFAULT_TIMEOUT, Endpoint


@dataclass(frozen=True)
class JudgeSettings:
    endpoint: Endpoint
    prompts: Prompts = field(default_factory=Prompts)
    max_tokens: int = DEFAULT_MAX_TOKENS
    audit: bool = True
    concurrency: int = DEFAULT_CONCURRENCY
    timeout: float = DEFAULT_TIMEOUT

    @property
    def identity(self) -> dict[str, Any]:
        """Verdicts that differ in these are never mixed. Not `max_tokens`: a cut reply is no verdict."""
        return {
            "base_url": self.endpoint.base_url,
            "model": self.endpoint.model,
            "prompt_hash": self.prompts.digest,
        }


def differences(before: dict[str, Any], now: dict[str, Any]) -> str:
    """Empty if the two identities are the same."""
    return "; ".join(
        f"{name} was {before.get(name)} and is now {value}"
        for name, value in now.items()
        if before.get(name) != value
    )
