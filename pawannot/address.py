"""The address that people reach this installation at, for the links that commands print."""

from django.conf import settings

DEFAULT_ADDRESS = "http://127.0.0.1:8000"
LOOPBACK = ("127.0.0.1", "localhost", "::1")


def remember_address(address: str) -> None:
    (settings.HOME / "address").write_text(address)


def absolute_url(path: str) -> str:
    """Under PAWANNOT_URL, or else wherever the server last ran."""
    last_served = settings.HOME / "address"
    address = settings.PUBLIC_URL or (last_served.read_text() if last_served.exists() else DEFAULT_ADDRESS)
    return f"{address}{path}"
