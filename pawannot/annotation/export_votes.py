"""Writing a study's counted votes as `votes.csv`."""

from collections.abc import Iterator
from functools import cache
from itertools import islice

from evaluation.formats.spreadsheet import csv_cell
from evaluation.formats.votes import COLUMNS
from pawannot.accounts.models import User, pseudonym
from pawannot.annotation.models import Seat, Study

LINES_PER_BLOCK = 5000


def vote_lines(study: Study, real_names: bool) -> Iterator[str]:
    """The file in blocks of whole lines. One query reads every vote, so they are of one moment."""
    cell = cache(csv_cell)

    @cache
    def annotator(user_id: int) -> str:
        if not real_names:
            return pseudonym(user_id)
        # Someone may have joined and voted between the two queries.
        return cell(names.get(user_id) or User.objects.get(id=user_id).name)

    names = dict(User.objects.values_list("id", "name"))
    # A column, because a title or a comment would trip up plain CSV readers.
    notice = study.benchmark.notice
    yield ",".join([*COLUMNS, "notice"] if notice else COLUMNS) + "\n"
    end = f",{cell(notice)}\n" if notice else "\n"
    slot = ("panel__rollout__run__name", "panel__rollout__scene__name", "panel__rollout__repeat_index")
    order = ("panel__rollout__run_id", "panel__rollout__scene__position", "panel__rollout__repeat_index")
    seats = Seat.objects.filter(panel__study=study).exclude(answer="").order_by(*order, "number")
    rows = seats.values_list(*slot, "annotator_id", "answer").iterator(LINES_PER_BLOCK)
    while block := list(islice(rows, LINES_PER_BLOCK)):
        yield "".join(
            f"{cell(run)},{cell(scene_id)},{index},{annotator(user_id)},{cell(answer)}{end}"
            for run, scene_id, index, user_id, answer in block
        )
