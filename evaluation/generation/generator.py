"""The user's generator: finding it, calling it, and saying where it failed."""

import importlib
import inspect
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from evaluation.problems import Refusal

Generator = Callable[..., Any]

# Never the target: a generator can follow a plan only through its prompt.
ARGUMENTS = ("image", "prompt", "seed", "noise", "scene_id")
MOST_CALLS_SHOWN = 12


def load_generator(spec: str) -> Generator:
    """The function that `package.module:function` or `path/to/file.py:function` names."""
    module_name, _, function_name = spec.rpartition(":")
    if not module_name or not function_name:
        raise Refusal(f"Name the generator as MODULE:FUNCTION, such as my_model:generate, not {spec!r}.")
    folder = Path.cwd()
    if module_name.endswith(".py"):
        folder, module_name = Path(module_name).resolve().parent, Path(module_name).stem
    sys.path.insert(0, str(folder))
    with users_code(f"The generator {spec} could not be loaded from {folder} or the installed packages."):
        module = importlib.import_module(module_name)
    function: Generator | None = getattr(module, function_name, None)
    if not callable(function):
        raise Refusal(f"{module.__file__ or module_name} has no function named {function_name!r}.")
    return function


def arguments_taken(generator: Generator) -> list[str]:
    """Those of `ARGUMENTS` that a generator asks for."""
    signature = inspect.signature(generator)
    takes_all = any(parameter.kind is parameter.VAR_KEYWORD for parameter in signature.parameters.values())
    taken = [name for name in ARGUMENTS if takes_all or name in signature.parameters]
    try:
        signature.bind(**dict.fromkeys(taken))
    except TypeError as error:
        raise Refusal(
            f"The generator cannot be called: {error}. It may take any of these, by keyword: "
            f"{', '.join(ARGUMENTS)}. Give its other parameters defaults."
        ) from None
    return taken


@contextmanager
def users_code(headline: str) -> Iterator[None]:
    """Turn an error into a refusal that shows the user's own calls, and none of ours."""
    try:
        yield
    except Exception as error:
        calls = [
            call
            for call in traceback.extract_tb(error.__traceback__)
            if Path(call.filename).parent != Path(__file__).parent and "importlib" not in call.filename
        ]
        # The first calls are in the user's file and the last say what went wrong.
        if len(calls) > MOST_CALLS_SHOWN:
            calls = calls[: MOST_CALLS_SHOWN // 2] + calls[-MOST_CALLS_SHOWN // 2 :]
        details = "".join(traceback.format_list(calls) + traceback.format_exception_only(error))
        raise Refusal(f"{headline}\n{details.rstrip()}") from error


def users_frames(frames: Iterable[Any], headline: str) -> Iterator[Any]:
    """A generator that yields its frames runs while they are being encoded."""
    with users_code(headline):
        yield from frames
