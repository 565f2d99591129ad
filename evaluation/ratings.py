"""Agreement among annotators, for any table of nominal labels."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from evaluation.alpha import ONE_ANSWER, expected_disagreement, observed_disagreement
from evaluation.formats.tables import read_table
from evaluation.phrases import shown
from evaluation.problems import BadInput, Problem, Refusal
from evaluation.undefined import Number, Undefined

COLUMNS = ["item", "annotator", "label"]
# Other tools' headings, crowd-kit's among them.
ALIASES = {
    **dict.fromkeys(("task", "unit", "item_id"), "item"),
    **dict.fromkeys(("worker", "rater", "coder", "annotator_id"), "annotator"),
    **dict.fromkeys(("answer", "rating"), "label"),
}


@dataclass(frozen=True)
class LabelAgreement:
    items: int
    # How many labels were given, and how many different ones.
    labels: int
    categories: int
    annotators: int
    alpha: Number
    fleiss_kappa: Number
    gwet_ac1: Number
    # The mean, over items with two labels or more, of the share of pairs that agree.
    pairwise_agreement: Number


def label_agreement(table: pd.DataFrame) -> LabelAgreement:
    """From one row a label, with the columns `item`, `annotator` and `label`. A missing label is left out."""
    table = table[COLUMNS].dropna().drop_duplicates()
    if (again := table.duplicated(["item", "annotator"])).any():
        item, annotator, _ = table[again].iloc[0]
        raise Refusal(f"Annotator {annotator} gives item {item} more than one label.")
    # Sorted, so that the order of the rows cannot move a sum's last digit.
    items, labels = (pd.factorize(table[column].astype(str), sort=True)[0] for column in ("item", "label"))
    categories = int(labels.max(initial=-1)) + 1
    # Only the pairs of item and label that occur: a square of all of them could be huge.
    pairs, counts = np.unique(items * categories + labels, return_counts=True)
    item_of, label_of = np.divmod(pairs, categories or 1)
    sizes, squares = (np.bincount(item_of, weights).astype(float) for weights in (counts, counts**2))
    totals = len(sizes), len(table), categories, table["annotator"].nunique()
    pairable = sizes >= 2
    if not pairable.any():
        return LabelAgreement(*totals, *[Undefined("no item has two labels")] * 4)
    disagreement = observed_disagreement(sizes[pairable], squares[pairable])
    pairwise = 1 - float(np.mean(disagreement / sizes[pairable]))
    if categories == 1:
        return LabelAgreement(*totals, ONE_ANSWER, ONE_ANSWER, ONE_ANSWER, pairwise)

    def beyond(chance: float) -> float:
        return float((pairwise - chance) / (1 - chance))

    expected = float(expected_disagreement(np.bincount(label_of, counts * pairable[item_of]).astype(float)))
    shares = np.bincount(label_of, counts / sizes[item_of]) / len(sizes)
    even = sizes.min() == sizes.max()
    return LabelAgreement(
        *totals,
        alpha=1 - float(disagreement.sum()) / expected if expected else ONE_ANSWER,
        fleiss_kappa=beyond((shares**2).sum())
        if even
        else Undefined("items have different numbers of labels"),
        gwet_ac1=beyond((shares * (1 - shares)).sum() / (categories - 1)),
        pairwise_agreement=pairwise,
    )


def read_labels(path: Path | str) -> pd.DataFrame:
    """A CSV file or a workbook for `label_agreement`. Labels are text, and an empty one is missing."""
    table = read_table(Path(path), COLUMNS, aliases=ALIASES)
    given = table[table["label"] != ""]
    problems = [
        Problem(path, line, f"the {column} is missing")
        for column in ("item", "annotator")
        for line in given["line"][given[column] == ""].tolist()
    ]
    named = given[(given["item"] != "") & (given["annotator"] != "")]
    first = named.groupby(["item", "annotator"], sort=False)[["label", "line"]].transform("first")
    clashes = named.join(first.add_suffix("_first"))[named["label"] != first["label"]]
    for item, annotator, label, line, earlier, earlier_line in clashes.itertuples(index=False):
        said = f"{shown(annotator)} labels {shown(item)} as {shown(label)}"
        problems.append(
            Problem(path, line, f"{said}, but as {shown(earlier)} on line {earlier_line}; keep one")
        )
    if problems:
        raise BadInput(sorted(problems, key=lambda problem: problem.line or 0))
    return table[COLUMNS].assign(label=table["label"].mask(table["label"] == ""))
