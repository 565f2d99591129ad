import json
from pathlib import Path

import click

from pawannot.cli.options import EXISTING_FILE, tell

STATISTICS = {
    "alpha": "Krippendorff's alpha",
    "fleiss_kappa": "Fleiss' kappa",
    "gwet_ac1": "Gwet's AC1",
    "pairwise_agreement": "Pairwise agreement",
}


@click.command("agreement")
@click.argument("file", type=EXISTING_FILE)
@click.option("--json", "as_json", is_flag=True, help="Print JSON, unrounded.")
def command(file: Path, as_json: bool) -> None:
    """Measure the agreement in any table of labels.

    FILE is a CSV file or a workbook with the columns item, annotator and label. No home is needed.
    """
    from evaluation.phrases import counted
    from evaluation.ratings import label_agreement, read_labels
    from evaluation.undefined import Undefined, with_reasons

    table = read_labels(file)
    if empty := int(table["label"].isna().sum()):
        tell(f"Left out {counted(empty, 'row')} with an empty label.")
    found = label_agreement(table)
    if repeats := len(table) - empty - found.labels:
        tell(f"Left out {counted(repeats, 'row')} that an earlier one already gave.")
    if as_json:
        click.echo(json.dumps(with_reasons(vars(found)), indent=2, allow_nan=False))
        return
    kinds, annotators = counted(found.categories, "kind"), counted(found.annotators, "annotator")
    click.echo(
        f"{counted(found.labels, 'label')} of {kinds} on {counted(found.items, 'item')}, by {annotators}"
    )
    for key, name in STATISTICS.items():
        value = getattr(found, key)
        click.echo(f"{name:<22}{value if isinstance(value, Undefined) else f'{value:z.4f}'}")
