"""Seating imported votes beside those that a study already has. Call under `lock_study`."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import Exists, OuterRef
from django.utils import timezone

from evaluation.formats.slots import slot_name
from evaluation.formats.votes import VoteFile
from evaluation.phrases import counted
from evaluation.problems import Problem
from pawannot.annotation.models import Seat, Study, Task, Vote
from pawannot.annotation.seats import release_tasks
from pawannot.bulk import delete_rows, insert_rows
from pawannot.catalog.runs import Slot


class OpenSeat(NamedTuple):
    """A seat with no answer yet. It has no id if its panel has not been given seats before."""

    number: int
    id: int | None = None
    batch_id: int | None = None
    holder_id: int | None = None


def seat_votes(
    study: Study,
    votes: VoteFile,
    panel_ids: dict[Slot, int],
    annotator_ids: dict[str, int],
    warnings: list[Problem],
) -> int:
    """Store the file's new votes and return their number, unless `votes` has or gains a problem."""
    tasks = Task.objects.filter(member__batch__study=study)
    release_tasks(study.id, tasks.filter(lease_until__lt=timezone.now()))
    stored = latest_answers(study)
    seated = set(Seat.objects.filter(study.in_panels(), number=1).values_list("panel_id", flat=True))
    open_seats = find_open_seats(study)
    excluded = set(study.exclusions.values_list("annotator_id", flat=True))
    all_seats = [OpenSeat(number) for number in range(study.panel_size, 0, -1)]
    new_votes: list[tuple[int, int, str]] = []
    new_seats: list[tuple[int, int, int, int | None, int | None, str]] = []
    filled: list[int] = []
    # In the order of the panels, so that the indexes grow at their ends.
    for slot in sorted(votes.panels, key=panel_ids.__getitem__):
        panel_id, ballots = panel_ids[slot], votes.panels[slot]
        seats = open_seats[panel_id] if panel_id in seated else all_seats
        free = [seat for seat in seats if not seat.holder_id]
        held = {seat.holder_id: seat for seat in seats if seat.holder_id}
        for name, (answer, line) in ballots.items():
            if (annotator_id := annotator_ids.get(name)) is None:
                continue
            if before := stored.get((panel_id, annotator_id)):
                if before != answer:
                    votes.refuse(
                        line, f"{name}'s stored vote on {slot_name(*slot)} is {before}, not {answer}"
                    )
                continue
            new_votes.append((panel_id, annotator_id, answer))
            if annotator_id in excluded:
                continue
            if seat := held.pop(annotator_id, None) or (free and free.pop()):
                new_seats.append(
                    (panel_id, seat.number, study.panel_size, seat.batch_id, annotator_id, answer)
                )
                filled += [seat.id] if seat.id else []
            else:
                votes.refuse(line, why_no_seat(study, slot, is_held=bool(held)))
        if panel_id not in seated:
            new_seats += [(panel_id, seat.number, study.panel_size, None, None, "") for seat in free]
    if votes.problems:
        return 0
    # Writing a filled seat anew is one bulk statement, where updating it would be one for each vote.
    delete_rows(Seat, filled)
    insert_rows(Seat, ["panel_id", "number", "panel_size", "batch_id", "annotator_id", "answer"], new_seats)
    insert_rows(Vote, ["panel_id", "annotator_id", "answer"], new_votes)
    answered = Seat.objects.filter(
        panel=OuterRef("panel"), annotator=OuterRef("member__annotator"), answer__gt=""
    )
    tasks.filter(Exists(answered), lease_until__isnull=False).update(lease_until=None)
    if uncounted := sum(annotator_id in excluded for _, annotator_id, _ in new_votes):
        message = f"{counted(uncounted, 'vote')} by excluded annotators: kept on record, and not counted"
        warnings.append(Problem(votes.path, None, message))
    return len(new_votes)


def latest_answers(study: Study) -> dict[tuple[int, int], str]:
    rows = (
        Vote.objects.filter(study.in_panels())
        .order_by("id")
        .values_list("panel_id", "annotator_id", "answer")
    )
    return {(panel_id, annotator_id): answer for panel_id, annotator_id, answer in rows}


def find_open_seats(study: Study) -> defaultdict[int, list[OpenSeat]]:
    """By panel, with the lowest number last."""
    seats = defaultdict(list)
    rows = Seat.objects.filter(study.in_panels(), answer="").order_by("-number")
    for row in rows.values_list("panel_id", "number", "id", "batch_id", "annotator_id"):
        seats[row[0]].append(OpenSeat(*row[1:]))
    return seats


def why_no_seat(study: Study, slot: Slot, is_held: bool) -> str:
    if is_held:
        return (
            f"someone is labelling the last seats of {slot_name(*slot)} now; pause the batch and import again"
        )
    return f"{slot_name(*slot)} already has its {counted(study.panel_size, 'vote')}; this is one too many"
