"""A YAML mapping as the text that was typed."""

from itertools import count
from pathlib import Path

import yaml

from evaluation.formats.jsonl import UNSTORABLE
from evaluation.formats.text import bad_file, read_text
from evaluation.limits import DEEPEST_NESTING, MOST_DOCUMENT_BYTES, MOST_RUBRIC_RULES
from evaluation.phrases import shown

# Every scalar stays the text that was typed: to YAML, `no` would be false and `01` a number.
Value = str | list["Value"] | dict[str, "Value"]


def read_yaml(path: Path) -> dict[str, Value]:
    seen = count(1)

    def value_of(node: yaml.Node, depth: int) -> Value:
        line = node.start_mark.line + 1
        # Counted as they are expanded, because a few anchors can stand for billions of values.
        if next(seen) > MOST_RUBRIC_RULES or depth > DEEPEST_NESTING:
            raise bad_file(path, f"the limits are {MOST_RUBRIC_RULES:,} values, {DEEPEST_NESTING} deep", line)
        if isinstance(node, yaml.SequenceNode):
            return [value_of(part, depth + 1) for part in node.value]
        if isinstance(node, yaml.MappingNode):
            return mapping_of(node, depth + 1)
        if UNSTORABLE.search(node.value):
            raise bad_file(path, f"{shown(node.value)} holds a NUL byte or half of a character", line)
        return str(node.value).strip()

    def mapping_of(node: yaml.MappingNode, depth: int) -> dict[str, Value]:
        merged: dict[str, Value] = {}
        own: dict[str, Value] = {}
        for key_node, value_node in node.value:
            key, value = str(value_of(key_node, depth)), value_of(value_node, depth)
            if key in own:
                raise bad_file(path, f"the key {shown(key)} appears twice", key_node.start_mark.line + 1)
            if key == "<<" and isinstance(value, dict):
                merged |= value
            else:
                own[key] = "" if value_node.tag.endswith(":null") else value
        return merged | own

    try:
        root = yaml.compose(read_text(path, MOST_DOCUMENT_BYTES), yaml.SafeLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        raise bad_file(path, f"not valid YAML: {error.problem}", line) from None
    except (yaml.YAMLError, RecursionError) as error:
        raise bad_file(path, f"not valid YAML: {str(error).splitlines()[0]}") from None
    if not isinstance(root, yaml.MappingNode):
        raise bad_file(path, "a rubric must be a YAML mapping, with keys such as outcome_question")
    return mapping_of(root, 0)
