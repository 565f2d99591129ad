"""The one reader of users' JSON and JSON Lines."""

import json
import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from evaluation.formats.text import bad_file, read_text
from evaluation.formats.values import BadValue
from evaluation.limits import DEEPEST_NESTING, MOST_DOCUMENT_BYTES, MOST_ROWS
from evaluation.phrases import shown
from evaluation.problems import Problem

# No database stores these as text.
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
SUSPECT_ESCAPE = re.compile(r"\\u(?:0000|[dD][89a-fA-F])")


def read_jsonl(path: Path, problems: list[Problem]) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each line's number and object. Blank lines are skipped, and bad ones added to `problems`."""
    text = read_text(path)
    if text.count("\n") > MOST_ROWS:
        raise bad_file(path, f"the file has more than {MOST_ROWS:,} lines, which is the limit; split it")
    if re.match(r"\s*(\[|\{\s*\n)", text):
        raise bad_file(path, "this is one JSON document, not JSON Lines; write one object a line (jq -c)", 1)
    for number, line in enumerate(re.finditer(r"^.*$", text, re.MULTILINE), 1):
        # Files that were joined keep their byte-order marks.
        if content := line[0].strip().strip("\ufeff\x1a"):
            try:
                yield number, parse_object(content)
            except BadValue as error:
                problems.append(Problem(path, number, str(error)))


def read_json(path: Path) -> dict[str, Any]:
    try:
        return parse_object(read_text(path, MOST_DOCUMENT_BYTES))
    except BadValue as error:
        raise bad_file(path, str(error), getattr(error.__cause__, "lineno", None)) from None


def json_line(record: Mapping[str, Any]) -> str:
    return json.dumps(record) + "\n"


def parse_object(text: str) -> dict[str, Any]:
    try:
        record = DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise BadValue(f"not valid JSON: {error.msg.removesuffix(' at')} at column {error.colno}") from error
    except BadValue:
        raise
    except ValueError:
        raise BadValue("holds a number with thousands of digits") from None
    except RecursionError:
        raise BadValue(f"is nested more than {DEEPEST_NESTING} deep") from None
    if not isinstance(record, dict):
        raise BadValue(f"expected a JSON object, not {shown(record)}")
    if SUSPECT_ESCAPE.search(text) or text.count("[") + text.count("{") > DEEPEST_NESTING:
        check_storable(record)
    return record


def check_storable(value: object, depth: int = 0) -> None:
    if depth > DEEPEST_NESTING:
        raise BadValue(f"is nested more than {DEEPEST_NESTING} deep")
    if isinstance(value, str) and UNSTORABLE.search(value):
        raise BadValue(f"{shown(value)} holds a NUL byte or half of a character")
    if isinstance(value, dict | list):
        for part in [*value, *value.values()] if isinstance(value, dict) else value:
            check_storable(part, depth + 1)


def without_doubled_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record = dict(pairs)
    if len(record) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise BadValue(f"the key {shown(key)} appears twice in one object")
    return record


def finite_or_none(text: str) -> float | None:
    """Python writes a missing value of a DataFrame as NaN, which is no JSON."""
    return number if math.isfinite(number := float(text)) else None


DECODER = json.JSONDecoder(
    object_pairs_hook=without_doubled_keys, parse_float=finite_or_none, parse_constant=finite_or_none
)
