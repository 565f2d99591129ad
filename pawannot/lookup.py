"""Finding what a user named, or the only one there is."""

from typing import TypeVar

from django.db.models import Model, QuerySet

from evaluation.problems import Refusal

Named = TypeVar("Named", bound=Model)

MADE_BY = {"benchmark": "import benchmark", "judge": "judge", "study": "study create"}


def named_or_none(candidates: QuerySet[Named], name: str | None) -> Named | None:
    """The row called `name`. With no name, the only row, or None if there are no rows."""
    kind = candidates.model._meta.verbose_name
    matches = list((candidates.filter(name=name) if name else candidates)[:2])
    if len(matches) == 1:
        return matches[0]
    if not matches and not name:
        return None
    names = ", ".join(candidates.order_by("name").values_list("name", flat=True)[:20]) or "none yet"
    if name:
        raise Refusal(f"There is no {kind} named {name!r}. Known: {names}.")
    raise Refusal(f"There is more than one {kind}. Choose with --{kind}: {names}.")


def named(candidates: QuerySet[Named], name: str | None) -> Named:
    found = named_or_none(candidates, name)
    if found is None:
        kind = str(candidates.model._meta.verbose_name)
        raise Refusal(f"There is no {kind} yet. Add one with `pawannot {MADE_BY[kind]}`.")
    return found
