"""Asking a VLM, patiently where that can help and not where it cannot. One client serves many threads."""

import logging
import random
import threading
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self

from evaluation.vlm.context_window import check_whole_prompt_was_read, may_be_cut
from evaluation.vlm.endpoint import DEFAULT_CONCURRENCY, DEFAULT_MAX_TOKENS, DEFAULT_TIMEOUT, Endpoint
from evaluation.vlm.failures import RATE_LIMITED, UNREACHABLE, CallFailed, Stopped, Transient
from evaluation.vlm.pacing import Pace
from evaluation.vlm.parameters import build_parameters, refused_parameter
from evaluation.vlm.replies import Reply
from evaluation.vlm.transport import Part, Transport

logger = logging.getLogger(__name__)

ATTEMPTS = 8
# A rate limit costs nothing and passes. A call that timed out may well have been billed.
ATTEMPTS_BY_CODE = {RATE_LIMITED: 20, "timeout": 3}
# To an address that has never answered, which is more likely mistyped than down.
FIRST_CONTACT_ATTEMPTS = 3
FIRST_RETRY_SECONDS = 0.25
LONGEST_RETRY_SECONDS = 30
NOTICEABLE_SECONDS = 4
# How many times the tokens a reply gets on its second try, when thinking used them all.
TOKEN_BOOST = 4


class Client:
    def __init__(
        self,
        endpoint: Endpoint,
        concurrency: int = DEFAULT_CONCURRENCY,
        max_tokens: int = DEFAULT_MAX_TOKENS,
        timeout: float = DEFAULT_TIMEOUT,
    ) -> None:
        self.concurrency = concurrency
        self.max_tokens = max_tokens
        self.transport = Transport(endpoint, timeout)
        self.pace = Pace(concurrency, timeout)
        # Of every reply so far, usable or not.
        self.tokens = 0
        self.answered = False
        self.quiet_until = 0.0
        self.refused: frozenset[str] = frozenset()
        self.whole_prompt_sizes: set[int] = set()
        self.lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.transport.http.close()

    def stop(self, reason: Stopped) -> None:
        """Start no more calls. Those in flight still return their replies."""
        self.pace.stop(reason)

    def complete(self, parts: Sequence[Part], *, temperature: float | None, json_object: bool) -> Reply:
        """A reply that was paid for, which may have a `problem`. Or else `CallFailed`, or `Stopped`.

        A temperature of None leaves it to the model.
        """
        reply = self.negotiate(parts, temperature=temperature, json_object=json_object)
        if reply.finish_reason != "length":
            return reply
        budgets = {
            name: self.max_tokens * TOKEN_BOOST for name in reply.parameters if name.endswith("_tokens")
        }
        try:
            longer = self.send(parts, {**reply.parameters, **budgets})
        except CallFailed:
            return reply
        return replace(
            longer,
            prompt_tokens=reply.prompt_tokens + longer.prompt_tokens,
            completion_tokens=reply.completion_tokens + longer.completion_tokens,
        )

    def negotiate(self, parts: Sequence[Part], *, temperature: float | None, json_object: bool) -> Reply:
        """Leave out each parameter that the model refuses, and for good once that has helped."""
        refused = self.refused
        while True:
            parameters = build_parameters(
                temperature=temperature, max_tokens=self.max_tokens, json_object=json_object, refused=refused
            )
            try:
                reply = self.send(parts, parameters)
                break
            except CallFailed as failure:
                if not (name := refused_parameter(failure, parameters)):
                    raise
                refused |= {name}
        with self.lock:
            for name in sorted(refused - self.refused):
                logger.warning("The model refuses `%s`, so it is no longer sent.", name)
            self.refused |= refused
        if may_be_cut(reply) and reply.prompt_tokens not in self.whole_prompt_sizes:
            check_whole_prompt_was_read(parts, reply, self.send)
            self.whole_prompt_sizes.add(reply.prompt_tokens)
        return reply

    def send(self, parts: Sequence[Part], parameters: dict[str, Any]) -> Reply:
        attempts, not_before = 0, 0.0
        while True:
            attempts += 1
            try:
                with self.pace.turn(not_before):
                    reply = self.transport.send(parts, parameters)
            except Transient as failure:
                self.check_patience(failure, attempts)
                backoff = min(FIRST_RETRY_SECONDS * 2 ** (attempts - 1), LONGEST_RETRY_SECONDS)
                not_before = time.monotonic() + backoff * random.uniform(1, 1.5)
                self.explain_wait(failure, max(backoff, failure.delay or 0))
            else:
                with self.lock:
                    self.answered = True
                    self.tokens += reply.prompt_tokens + reply.completion_tokens
                return reply

    def explain_wait(self, failure: Transient, seconds: float) -> None:
        """Or else a long pause looks like a hang."""
        if seconds >= NOTICEABLE_SECONDS and time.monotonic() > self.quiet_until:
            self.quiet_until = time.monotonic() + LONGEST_RETRY_SECONDS
            logger.warning("Trying again in about %.0f s. %s", seconds, failure)

    def check_patience(self, failure: Transient, attempts: int) -> None:
        wrong_address = failure.code in (UNREACHABLE, "not_a_completion") and not self.answered
        if attempts < (
            FIRST_CONTACT_ATTEMPTS if wrong_address else ATTEMPTS_BY_CODE.get(failure.code, ATTEMPTS)
        ):
            return
        if wrong_address or failure.code == UNREACHABLE:
            raise Stopped(failure.code, f"{failure} Check --vlm-base-url, and that the server is running.")
        raise failure
