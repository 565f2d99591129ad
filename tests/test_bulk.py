import tracemalloc

import pytest

from pawannot.accounts.models import AuditEntry
from pawannot.bulk import ROWS_PER_INSERT, insert_rows

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("count", [0, 1, ROWS_PER_INSERT, 2 * ROWS_PER_INSERT + 1])
def test_every_row_is_inserted_in_order(count):
    summaries = [f"{number} %s ?" for number in range(count)]
    insert_rows(AuditEntry, ["summary"], zip(summaries))
    assert list(AuditEntry.objects.order_by("id").values_list("summary", flat=True)) == summaries


def test_rows_are_not_kept_in_memory_once_written():
    tracemalloc.start()
    try:
        insert_rows(AuditEntry, ["summary"], ((f"{number:1000}",) for number in range(10_000)))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert AuditEntry.objects.count() == 10_000
    assert peak < 3_000_000
