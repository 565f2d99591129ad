"""The home folder: database, media and secret key, readable by its owner alone."""

import os
import secrets
from pathlib import Path

from filelock import FileLock

from evaluation.problems import Refusal

SECRET_KEY_FILE, DATABASE_FILE = "secret-key", "pawannot.sqlite3"
# A new volume, or a folder that Finder has shown, is empty but for these.
STRAYS = {"lost+found", ".DS_Store"}


def home_path() -> Path:
    return Path(os.environ.get("PAWANNOT_HOME") or "pawannot-data").expanduser().resolve()


def has_home() -> bool:
    """Whether there is stored data to look in. Asking makes none."""
    return bool(os.environ.get("PAWANNOT_DATABASE_URL")) or home_path().is_dir()


def home_folder() -> Path:
    home = home_path()
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    if home.stat().st_mode & 0o077:
        make_private(home)
    return home


def make_private(home: Path) -> None:
    """For a folder that the user made, or a home that was copied. One with other uses is left alone."""
    names = {entry.name for entry in home.iterdir()} - STRAYS
    # Checked again, since another command may have closed the folder and begun to fill it.
    if names and not names & {SECRET_KEY_FILE, DATABASE_FILE} and home.stat().st_mode & 0o077:
        raise Refusal(
            f"{home} holds other files, and other users can read it. "
            f"Point PAWANNOT_HOME at a folder of its own, such as {home / 'pawannot-data'}."
        )
    try:
        home.chmod(0o700)
    except PermissionError:
        raise Refusal(
            f"{home} belongs to another user, so it cannot be made private. "
            f"Point PAWANNOT_HOME at a folder of your own, such as {home / 'pawannot-data'}."
        ) from None


def setup_lock(home: Path) -> FileLock:
    """Held while a home is first filled, since a server and a command often start together."""
    return FileLock(home / "setup.lock")


def secret_key(home: Path) -> str:
    path = home / SECRET_KEY_FILE
    if not path.exists():
        with setup_lock(home):
            if not path.exists():
                draft = path.with_suffix(".new")
                draft.touch(mode=0o600)
                draft.write_text(secrets.token_urlsafe(50))
                draft.replace(path)
    return path.read_text()
