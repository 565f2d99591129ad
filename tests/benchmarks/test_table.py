import math

import pytest

from benchmarks.comparison import Comparison
from benchmarks.table import comparison_table


@pytest.mark.parametrize(
    ("comparison", "cells"),
    [
        (Comparison("Export", "s", 2, "Peer", 146, 30), ["2 s", "Peer", "146 s", "73x", "30x", "met"]),
        (Comparison("Votes", "/s", 50, "Peer", 5, 15, True), ["50/s", "Peer", "5/s", "10x", "15x", "MISSED"]),
        (Comparison("Eighth", "", 0, "Peer", 3, math.inf), ["0", "Peer", "3", "", "none", "met"]),
        (Comparison("Eighth", "", 1, "Peer", 30, math.inf), ["1", "Peer", "30", "30x", "none", "MISSED"]),
    ],
)
def test_a_row_says_whether_its_target_is_met(comparison, cells):
    row = comparison_table([comparison]).splitlines()[-1]
    assert [cell.strip() for cell in row.split("|")[2:-1]] == cells
