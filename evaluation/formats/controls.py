"""The table of control pairs: `base`, `variant` and `kind`."""

import math
import re
from pathlib import Path

from evaluation.benchmark import Benchmark, Scene
from evaluation.formats.slots import Vocabularies
from evaluation.formats.tables import read_cells
from evaluation.formats.text import bad_file, in_line_order
from evaluation.formats.values import BadValue
from evaluation.phrases import shown
from evaluation.problems import BadInput, Problem

CAUSAL, NON_CAUSAL = "causal", "non_causal"


def read_controls(path: Path, benchmark: Benchmark) -> dict[tuple[str, str], str]:
    """The kind of each pair of base and variant."""
    table = read_cells(path, ["base", "variant", "kind"])
    vocabularies = Vocabularies(benchmark)
    pairs = {}
    for line, (base_id, variant_id, kind) in table.rows:
        try:
            base, variant = vocabularies.scene(base_id, "base"), vocabularies.scene(variant_id, "variant")
            pairs[base.scene_id, variant.scene_id] = checked_kind(base, variant, kind)
        except BadValue as error:
            table.problems.append(Problem(path, line, str(error)))
    if table.problems:
        raise BadInput(in_line_order(table.problems))
    if not pairs:
        raise bad_file(path, "there are no pairs below the header")
    return pairs


def checked_kind(base: Scene, variant: Scene, text: str) -> str:
    kind = {"causal": CAUSAL, "noncausal": NON_CAUSAL}.get(re.sub(r"[\W_]", "", text.lower()))
    both = f"{base.scene_id} and {variant.scene_id}"
    if kind is None:
        raise BadValue(f"kind must be {CAUSAL} or {NON_CAUSAL}, not {shown(text)}")
    if base is variant:
        raise BadValue(f"{base.scene_id} cannot be a variant of itself")
    if set(base.labels) != set(variant.labels):
        raise BadValue(f"{both} must have the same labels")
    if kind == CAUSAL and not references_differ(base, variant):
        raise BadValue(f"a causal pair needs two references that differ, and {both} have none")
    if kind == NON_CAUSAL and references_differ(base, variant):
        raise BadValue(f"a non-causal variant changes only a cue, but the references of {both} differ")
    return kind


def references_differ(base: Scene, variant: Scene) -> bool:
    if base.reference is None or variant.reference is None:
        return False
    shares = dict(zip(variant.labels, variant.reference, strict=True))
    pairs = zip(base.labels, base.reference, strict=True)
    return any(not math.isclose(share, shares[label], abs_tol=1e-6) for label, share in pairs)
