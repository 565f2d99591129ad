"""The agreement of a study that is under way, for the console's board."""

from dataclasses import dataclass

from evaluation.agreement import compare_with_judge
from evaluation.alpha import krippendorff_alpha
from evaluation.intervals import Rate
from evaluation.undefined import Number
from pawannot.annotation.models import Study
from pawannot.reports.choices import judges_of
from pawannot.reports.counted_votes import study_panels
from pawannot.reports.tables import verdict_table


@dataclass(frozen=True)
class AgreementSoFar:
    alpha: Number
    # Videos that are pending, undecided, no_outcome and decisive.
    panels: dict[str, int]
    # Clear-outcome agreement with each judge of the benchmark, by name.
    judges: dict[str, Rate]


def agreement_so_far(study: Study) -> AgreementSoFar:
    panels = study_panels(study)
    judges = {
        judge.name: compare_with_judge(panels, verdict_table(judge, study.benchmark)).clear
        for judge in judges_of(study.benchmark)
    }
    return AgreementSoFar(krippendorff_alpha(panels).within_scene, panels.state_counts, judges)
