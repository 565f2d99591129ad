"""The science of PAWBench, usable from a notebook: no database and no server. See docs/python.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from evaluation.benchmark import Benchmark as Benchmark
    from evaluation.benchmark import Scene as Scene
    from evaluation.benchmark import Track as Track
    from evaluation.document import report_document as report_document
    from evaluation.exhibits.contents import report_frames as report_frames
    from evaluation.loading import load_benchmark as load_benchmark
    from evaluation.loading import load_verdicts as load_verdicts
    from evaluation.loading import load_votes as load_votes
    from evaluation.metrics import metrics_document as metrics_document
    from evaluation.ratings import label_agreement as label_agreement
    from evaluation.ratings import read_labels as read_labels
    from evaluation.report import Report as Report
    from evaluation.rule import Rule as Rule
    from evaluation.undefined import Undefined as Undefined

# Imported on first use: every command and every decoder process imports this package, and pandas is slow to.
_MODULES = {
    "benchmark": ("Benchmark", "Scene", "Track"),
    "document": ("report_document",),
    "exhibits.contents": ("report_frames",),
    "loading": ("load_benchmark", "load_verdicts", "load_votes"),
    "metrics": ("metrics_document",),
    "ratings": ("label_agreement", "read_labels"),
    "report": ("Report",),
    "rule": ("Rule",),
    "undefined": ("Undefined",),
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(_HOMES)
