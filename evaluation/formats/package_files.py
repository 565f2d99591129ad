"""The files that a package names. None of them may lie outside it."""

import warnings
from pathlib import Path, PureWindowsPath

from evaluation.formats.values import CONTROL_CHARACTER, BadValue
from evaluation.limits import MOST_IMAGE_BYTES, MOST_PIXELS, in_words
from evaluation.phrases import shown

IMAGE_FORMATS = {
    ".png": "PNG",
    ".jpg": "JPEG",
    ".jpeg": "JPEG",
    ".webp": "WEBP",
    ".gif": "GIF",
    ".bmp": "BMP",
}


def hub_repository(folder: Path) -> Path | None:
    """Where `hf download` keeps a repository: its `snapshots/<revision>` holds links into its `blobs`."""
    snapshots = next((parent for parent in folder.resolve().parents if parent.name == "snapshots"), None)
    return snapshots.parent if snapshots and snapshots.parent.name.startswith("datasets--") else None


def file_inside(folder: Path, relative: object, what: str) -> Path:
    if not isinstance(relative, str) or not relative.strip() or CONTROL_CHARACTER.search(relative):
        raise BadValue(f"{what} must be the path of a file in the package, not {shown(relative)}")
    # Read as a Windows path, both kinds of slash are separators.
    written = PureWindowsPath(relative.strip())
    path = folder.joinpath(*written.parts)
    roots = [folder.resolve()]
    if repository := hub_repository(folder):
        # Newer clients link on from there, to blobs that all repositories share.
        roots += [repository / "blobs", repository.parent / "blobs"]
    try:
        if written.anchor or not any(map(path.resolve().is_relative_to, roots)):
            raise BadValue(f"{what} {shown(relative)} leads out of the package; copy the file into it")
        if not path.is_file():
            raise BadValue(f"{what} {shown(relative)} is not a file in the package")
    except (OSError, RuntimeError):
        raise BadValue(f"{what} {shown(relative)} is too long, or a loop of links") from None
    return path


def check_image(path: Path) -> None:
    from PIL import Image

    too_large = f"{path.name} is past the limits of {MOST_PIXELS:,} pixels and {in_words(MOST_IMAGE_BYTES)}"
    # The stored copy keeps its suffix, and browsers trust that.
    if path.suffix.lower() not in IMAGE_FORMATS:
        raise BadValue(f"the source image {path.name} must end in one of {', '.join(IMAGE_FORMATS)}")
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(path, formats=[*IMAGE_FORMATS.values()]) as image,
        ):
            if image.width * image.height > MOST_PIXELS or path.stat().st_size > MOST_IMAGE_BYTES:
                raise Image.DecompressionBombError
            image.load()
    except Image.DecompressionBombError:
        raise BadValue(f"the source image {too_large}") from None
    except (OSError, SyntaxError, ValueError):
        raise BadValue(f"the source image {path.name} is damaged, or is no picture") from None
