"""URLs whose views are imported on first use, so that a restarted server takes votes sooner."""

from typing import Any


def include_late(module: str) -> tuple[Any, None, None]:
    """What `django.urls.include` returns, with the module's name in place of the module."""
    return module, None, None
