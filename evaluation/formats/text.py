"""A user's file as text."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from charset_normalizer import from_bytes

from evaluation.limits import MOST_TEXT_BYTES, in_words
from evaluation.problems import BadInput, Problem

# What editors, PowerShell and Excel write. Given every encoding to choose from, the library guesses wrong.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def bad_file(path: Path, message: str, line: int | None = None) -> BadInput:
    return BadInput([Problem(path, line, message)])


def check_size(path: Path, most_bytes: int) -> None:
    if not path.is_file():
        raise bad_file(path, "this is no ordinary file" if path.exists() else "there is no such file")
    if (size := path.stat().st_size) > most_bytes:
        raise bad_file(path, f"the file has {in_words(size)}; the limit is {in_words(most_bytes)}")


def read_text(path: Path, most_bytes: int = MOST_TEXT_BYTES) -> str:
    """The file's text, with `\\n` for every kind of line end."""
    check_size(path, most_bytes)
    # Judging no more than one byte makes it take the first encoding that fits, so UTF-8 is never misread.
    match = from_bytes(
        path.read_bytes(),
        steps=1,
        chunk_size=1,
        threshold=10,
        cp_isolation=ENCODINGS,
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise bad_file(path, "this is not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8")
    return str(match).replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def collecting(problems: list[Problem]) -> Iterator[None]:
    """Go on after a bad file, so that the next one's problems are reported with its own."""
    try:
        yield
    except BadInput as error:
        problems += error.problems


def in_line_order(problems: Iterable[Problem]) -> list[Problem]:
    return sorted(problems, key=lambda problem: (str(problem.file), problem.line or 0))
