"""Finding the JSON in a reply, which may come in a code fence or between sentences."""

import json
import re
from typing import Any

from evaluation.vlm.failures import CallFailed
from evaluation.vlm.replies import storable

# Numbers stay as they were written, since a label such as 1.10 is text.
DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str, strict=False)
OBJECT_START = re.compile(r'\{\s*"')


def malformed(why: str) -> CallFailed:
    return CallFailed("malformed_reply", f"The reply {why}.")


def json_objects(text: str) -> list[dict[str, Any]]:
    """The outermost objects. A broken one spoils the reply: what is nested in it is not the answer."""
    objects, position = [], 0
    while start := OBJECT_START.search(text, position):
        try:
            found, position = DECODER.raw_decode(text, start.start())
        except (ValueError, RecursionError):
            raise malformed("has broken JSON") from None
        objects.append(found)
    return objects


def keyword(value: Any) -> str:
    """`In schema` as `IN_SCHEMA`."""
    return re.sub(r"[\s-]+", "_", str(value).strip()).upper()


def sentence(value: Any) -> str:
    return "" if value is None else storable(str(value))


def names(value: Any) -> list[str]:
    return [sentence(name) for name in (value if isinstance(value, list) else [value]) if name]
