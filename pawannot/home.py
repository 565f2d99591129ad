"""The home folder: database, media and secret key, readable by its owner alone."""

import os
import secrets
from pathlib import Path

from filelock import FileLock


def home_path() -> Path:
    return Path(os.environ.get("PAWANNOT_HOME") or "pawannot-data").expanduser().resolve()


def has_home() -> bool:
    """Whether there is stored data to look in. Asking makes none."""
    return bool(os.environ.get("PAWANNOT_DATABASE_URL")) or home_path().is_dir()


def home_folder() -> Path:
    home = home_path()
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    return home


def setup_lock(home: Path) -> FileLock:
    """Held while a home is first filled, since a server and a command often start together."""
    return FileLock(home / "setup.lock")


def secret_key(home: Path) -> str:
    path = home / "secret-key"
    if not path.exists():
        with setup_lock(home):
            if not path.exists():
                # The folder may be one that the user made, with wider permissions.
                home.chmod(0o700)
                draft = path.with_suffix(".new")
                draft.touch(mode=0o600)
                draft.write_text(secrets.token_urlsafe(50))
                draft.replace(path)
    return path.read_text()
