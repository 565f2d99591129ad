import pytest

from tests.support.console import Admin


@pytest.fixture
def admin(db, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "media"
    return Admin()
