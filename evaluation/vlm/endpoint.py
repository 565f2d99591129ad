"""Where a VLM is, and which environment variable holds its key."""

import os
from dataclasses import dataclass
from urllib.parse import parse_qs, urlsplit

from evaluation.problems import Refusal

DEFAULT_KEY_VARIABLE = "PAWBENCH_VLM_API_KEY"
DEFAULT_CONCURRENCY = 32
DEFAULT_MAX_TOKENS = 2048
DEFAULT_TIMEOUT = 120.0

CHAT_PATH = "/chat/completions"


@dataclass(frozen=True)
class Endpoint:
    """Holds no secret, so it may be stored and shown. Its refusals repeat nothing that may be one."""

    base_url: str
    model: str
    # Empty: send no key.
    api_key_env: str = DEFAULT_KEY_VARIABLE

    def __post_init__(self) -> None:
        object.__setattr__(self, "base_url", checked_url(self.base_url))
        if not self.model.strip():
            raise Refusal("--vlm-model is empty. Give the name that the endpoint knows the model by.")

    @property
    def chat_url(self) -> str:
        url = urlsplit(self.base_url)
        return url._replace(path=url.path + CHAT_PATH).geturl()

    @property
    def needs_key(self) -> bool:
        """A local server may need none, but whoever names a variable means it to be used."""
        return bool(self.key()) or self.api_key_env not in ("", DEFAULT_KEY_VARIABLE)

    def key(self) -> str:
        return os.environ.get(self.api_key_env, "").strip()

    def check_key(self, needed: bool = False) -> None:
        if (needed or self.needs_key) and not self.key():
            raise Refusal(f"{self.api_key_env} is not set. Set it to the endpoint's API key.")
        if not (self.key().isascii() and self.key().isprintable()):
            raise Refusal(f"{self.api_key_env} holds a line break or another character that no key has.")


def checked_url(text: str) -> str:
    try:
        url = urlsplit(text.strip())
        usable = (
            url.scheme in ("http", "https")
            and url.hostname
            and url.port != 0
            and " " not in text.strip()
            and text.strip().isprintable()
        )
    except ValueError:
        usable = False
    if not usable:
        raise Refusal(
            "--vlm-base-url must be an http:// or https:// address, such as http://127.0.0.1:8000/v1."
        )
    # Azure asks for an api-version. Anything else there is likely to be a key.
    if "@" in url.netloc or set(parse_qs(url.query, keep_blank_values=True)) - {"api-version"}:
        raise Refusal(
            "--vlm-base-url is recorded with the results, so it cannot hold a password or parameters. "
            "Put the key in the variable that --vlm-api-key-env names."
        )
    return url._replace(path=url.path.rstrip("/").removesuffix(CHAT_PATH), fragment="").geturl()
