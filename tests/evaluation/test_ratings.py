import json

import pandas as pd
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from evaluation.problems import BadInput
from evaluation.ratings import label_agreement, read_labels
from evaluation.undefined import Undefined
from pawannot.cli.commands.agreement import command


def table_of(items):
    rows = [(item, seat, label) for item, labels in enumerate(items) for seat, label in enumerate(labels)]
    return pd.DataFrame(rows, columns=["item", "annotator", "label"])


@pytest.mark.parametrize("name", ["krippendorff2011", "fleiss1971", "bluebirds", "cremad_video"])
def test_published_tables_give_their_expected_figures(shared, name):
    folder = shared / "data/ratings" / name
    found = json.loads(CliRunner().invoke(command, [str(folder / "labels.csv"), "--json"]).stdout)
    expected = json.loads((folder / "expected.json").read_text())
    assert {key: found[key] for key in expected} == pytest.approx(expected, abs=1e-9)


@given(st.lists(st.text("abc", min_size=1, max_size=5), max_size=8))
def test_the_order_of_rows_and_the_names_of_labels_change_nothing(items):
    table = table_of(items)
    found = label_agreement(table)
    assert label_agreement(table.iloc[::-1]) == found
    renamed = label_agreement(table.assign(label=table["label"].map({"a": "NA", "b": "1", "c": "01"})))
    for key, value in vars(found).items():
        assert getattr(renamed, key) == (value if isinstance(value, Undefined) else pytest.approx(value))


@pytest.mark.parametrize(
    ("items", "reason"),
    [
        ([], "no item has two"),
        (["a"], "no item has two"),
        (["aa", "aa"], "one answer"),
        (["aa", "b"], "one answer"),
    ],
)
def test_too_little_data_is_undefined_with_a_reason(items, reason):
    assert reason in label_agreement(table_of(items)).alpha.reason


def test_the_command_needs_no_home_and_says_what_it_left_out(installation):
    (installation.folder / "labels.csv").write_text(
        "Task;Worker;Label\n1;a;NA\n1;b;NA\n1;b;NA\n2;a;1\n2;b;01\n2;c;\n"
    )
    done = installation.run("agreement", "labels.csv")
    assert "4 labels of 3 kinds on 2 items, by 2 annotators" in done.stdout
    assert "Pairwise agreement    0.5000" in done.stdout
    assert "1 row with an empty label" in done.stderr and "1 row that an earlier one" in done.stderr
    assert not installation.home.exists()


def test_every_bad_line_is_named(tmp_path):
    (path := tmp_path / "labels.csv").write_text("item,annotator,label\n1,a,x\n1,a,y\n,a,x\n2,,x\n")
    with pytest.raises(BadInput) as error:
        read_labels(path)
    assert [(problem.line, problem.message) for problem in error.value.problems] == [
        (3, "'a' labels '1' as 'y', but as 'x' on line 2; keep one"),
        (4, "the item is missing"),
        (5, "the annotator is missing"),
    ]
