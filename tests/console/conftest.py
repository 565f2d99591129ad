import pytest

from tests.support.console import Admin


@pytest.fixture
def admin(db):
    return Admin()
