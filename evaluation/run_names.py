"""A run is named `MODEL`, or `MODEL+CONDITION`."""

from evaluation.formats.values import checked_name
from evaluation.problems import Refusal


def run_name(model: str, condition: str | None) -> str:
    name = checked_name(model, "the model's name")
    if not condition:
        return name
    if "+" in name:
        raise Refusal(f"A run is named MODEL+CONDITION, so the model's name cannot hold a +, as {name} does.")
    return checked_name(f"{name}+{checked_name(condition, 'the condition')}", "the run's name")


def model_of(run: str) -> str:
    return run.partition("+")[0] if condition_of(run) else run


def condition_of(run: str) -> str:
    """Empty for a base run, also where the model's own name ends in a plus."""
    return run.partition("+")[2]
