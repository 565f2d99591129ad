"""Where templates/, static/ and fixtures/ are. Importing this makes no home."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the three folders inside the package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
