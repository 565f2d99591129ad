import pytest

from tests.support.console import Admin
from tests.support.factories import make_user


@pytest.fixture
def admin(db):
    return Admin()


@pytest.fixture
def page(page_for):
    return page_for(make_user("admin", "admin"))
