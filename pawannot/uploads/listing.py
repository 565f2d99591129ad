"""The list of files that an upload announces, checked before any of them is sent."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath, PureWindowsPath

from evaluation import limits
from evaluation.problems import BadInput, Problem, Refusal
from pawannot.uploads.models import StagedFile, Upload

ONE_FILE_KINDS = (Upload.Kind.VOTES, Upload.Kind.CONTROLS)
KINDS_OF_PART = {
    StagedFile.Part.RUBRICS: (Upload.Kind.BENCHMARK,),
    StagedFile.Part.PLAN: (Upload.Kind.VIDEOS, Upload.Kind.ROWS),
}


@dataclass(frozen=True)
class Listed:
    # Relative to the folder that was chosen, with forward slashes.
    path: str
    size: int
    # When the file last changed, in any unit. A file that has changed never resumes an older upload.
    modified: int
    part: str = StagedFile.Part.DATA


def check_listing(kind: str, files: Sequence[Listed]) -> None:
    if len(files) > limits.MOST_UPLOAD_FILES:
        raise Refusal(
            f"An upload takes at most {limits.MOST_UPLOAD_FILES:,} files, and this one has {len(files):,}. "
            "Upload one run's folder at a time."
        )
    if sum(file.size for file in files) > limits.MOST_UPLOAD_BYTES:
        raise Refusal(
            f"An upload takes at most {limits.in_words(limits.MOST_UPLOAD_BYTES)}. Send it in parts."
        )
    check_parts(kind, [file.part for file in files])
    if problems := list(file_problems(files)):
        raise BadInput(problems)


def check_parts(kind: str, parts: list[str]) -> None:
    if StagedFile.Part.DATA not in parts:
        raise Refusal("There are no files to import. Choose a folder or file that is not empty.")
    if kind in ONE_FILE_KINDS and len(parts) > 1:
        raise Refusal(f"A `{kind}` upload takes one file.")
    if parts.count(StagedFile.Part.PLAN) > 1:
        raise Refusal("An upload takes one plan.")
    for part, kinds in KINDS_OF_PART.items():
        if part in parts and kind not in kinds:
            raise Refusal(f"A `{kind}` upload takes no {part}.")


def file_problems(files: Sequence[Listed]) -> Iterator[Problem]:
    plain = [file for file in files if is_plain(file.path)]
    folders = {(file.part, str(folder)) for file in plain for folder in PurePosixPath(file.path).parents}
    seen = set()
    for file in files:
        place = (file.part, file.path)
        if not is_plain(file.path):
            longest = limits.LONGEST_UPLOAD_PATH
            message = f"is not a plain path inside the upload's folder, of at most {longest} bytes"
            yield Problem(ascii(file.path[:longest]), None, message)
        elif place in seen or place in folders:
            yield Problem(file.path, None, "is listed twice, or as both a file and a folder")
        elif file.size > limits.MOST_UPLOAD_FILE_BYTES:
            most = limits.in_words(limits.MOST_UPLOAD_FILE_BYTES)
            yield Problem(file.path, None, f"is larger than {most}, the most that one file may be")
        seen.add(place)


def is_plain(path: str) -> bool:
    """Whether the path stays inside its folder on every system that the server may run on."""
    return (
        len(path.encode(errors="replace")) <= limits.LONGEST_UPLOAD_PATH
        and not any(unicodedata.category(character) in ("Cc", "Cs") for character in path)
        and "\\" not in path
        and all(name not in ("", ".", "..") and not PureWindowsPath(name).drive for name in path.split("/"))
    )
