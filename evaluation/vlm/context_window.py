"""Catching a server that drops part of a long prompt without a word, as Ollama does.

The model then answers from some of the frames, and the verdict looks like any other. Such a server
reports the tokens that it kept, so a longer prompt that counts no more tokens gives it away.
"""

from collections.abc import Callable, Sequence
from typing import Any

from evaluation.vlm.failures import Stopped
from evaluation.vlm.replies import Reply
from evaluation.vlm.transport import Part

PADDING = "This sentence only makes the prompt longer, to see whether all of it is read."
# A proxy hides Ollama's fingerprint. Windows are mostly powers of two, and a cut leaves about one, or half.
USUAL_CUTS = {2**power + offset for power in range(11, 19) for offset in range(-1, 3)}


def may_be_cut(reply: Reply) -> bool:
    return reply.prompt_tokens in USUAL_CUTS or (reply.fingerprint == "fp_ollama" and reply.prompt_tokens > 0)


def check_whole_prompt_was_read(
    parts: Sequence[Part], reply: Reply, send: Callable[[Sequence[Part], dict[str, Any]], Reply]
) -> None:
    few_tokens = {name: 16 for name in reply.parameters if name.endswith("_tokens")}
    if send([*parts, PADDING], few_tokens).prompt_tokens <= reply.prompt_tokens:
        raise Stopped(
            "context_too_small",
            f"The server read only {reply.prompt_tokens:,} tokens of the prompt, so the model did not see it "
            "all. Give it a longer context: for Ollama, OLLAMA_CONTEXT_LENGTH=32768 ollama serve.",
        )
