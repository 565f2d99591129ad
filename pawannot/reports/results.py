"""A report on what the database holds. Each part is read when it is first needed."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from typing import Any

import pandas as pd

from evaluation.consensus import Panels
from evaluation.document import report_document
from evaluation.exhibits.contents import report_drawings, report_tables
from evaluation.exhibits.figure import Drawing
from evaluation.exhibits.methods import methods_paragraph
from evaluation.exhibits.origin import Origin
from evaluation.exhibits.table import Table
from evaluation.phrases import counted
from evaluation.report import Report
from evaluation.rule import Rule
from pawannot import __version__
from pawannot.annotation.models import KnownClip, Study
from pawannot.judging.models import Judge
from pawannot.reports.choices import Choice, judges_of
from pawannot.reports.counted_votes import Reading, read_study
from pawannot.reports.interventions import ShownInterventions, interventions_of
from pawannot.reports.tables import declared_runs, verdict_table

SAMPLES: dict[str, str] = {
    Study.Sampling.ALL: "all videos of its runs",
    Study.Sampling.PER_SCENE: "up to {size} a scene, drawn at random and balanced over runs with seed {seed}",
    Study.Sampling.CELLS: "{size} whole cells, drawn at random with seed {seed}",
    Study.Sampling.IMPORTED: "those of an imported table of votes",
}


class StoredReport(Report):
    def __init__(self, choice: Choice, seed: int) -> None:
        verdicts = verdict_table(choice.judge, choice.benchmark) if choice.judge else None
        # After the verdicts, so that none belongs to a run that is not listed.
        super().__init__(
            choice.benchmark.as_value(), verdicts, runs=declared_runs(choice.benchmark), seed=seed
        )
        self.choice = choice

    @cached_property
    def reading(self) -> Reading | None:
        return read_study(self.choice.study) if self.choice.study else None

    @cached_property
    def panels(self) -> Panels | None:
        return self.reading.panels if self.reading else None

    @cached_property
    def judges(self) -> Mapping[str, pd.DataFrame]:
        benchmark, chosen = self.choice.benchmark, self.choice.judge
        judges = list(judges_of(benchmark))
        if len(judges) < 2:
            return {}
        return {
            judge.name: self.verdicts if judge == chosen else verdict_table(judge, benchmark)
            for judge in judges
        }


class Results:
    """Everything that pages, the API and files show about one choice."""

    def __init__(self, choice: Choice, seed: int = 0) -> None:
        self.choice, self.seed = choice, seed

    @cached_property
    def report(self) -> StoredReport:
        return StoredReport(self.choice, self.seed)

    @property
    def origin(self) -> Origin:
        benchmark, study, judge = self.choice.benchmark, self.choice.study, self.choice.judge
        rule = str(Rule(study.panel_size, study.min_votes)) if study else None
        names = judge.name if judge else None, study.name if study else None
        return Origin(benchmark.name, *names, rule, self.seed, __version__, benchmark.notice)

    @cached_property
    def methods(self) -> str:
        study, judge = self.choice.study, self.choice.judge
        sample = SAMPLES[study.sampling].format(size=study.sample_size, seed=study.seed) if study else ""
        judged_by = describe_judge(judge) if judge else ""
        screening = describe_screening(study) if study else ""
        return methods_paragraph(self.report, self.origin, judged_by, sample, screening)

    @cached_property
    def interventions(self) -> ShownInterventions:
        return interventions_of(self.choice, self.report)

    def document(self) -> dict[str, Any]:
        """report.json."""
        return report_document(
            self.report, origin=self.origin, methods=self.methods, **self.interventions.document()
        )

    @cached_property
    def tables(self) -> list[Table]:
        return report_tables(self.report) + self.interventions.tables()

    @cached_property
    def drawings(self) -> list[Drawing]:
        return report_drawings(self.report) + self.interventions.figures()


def describe_judge(judge: Judge) -> str:
    """Never its address, which may be private."""
    if not judge.model:
        return f"the judge “{judge.name}”, whose verdicts were made elsewhere and imported"
    return (
        f"PAWEval with {judge.model} (prompts {judge.prompt_hash[:12]}), from the source image and two "
        "frames a second, blind to the run, its prompt and the reference"
    )


def describe_screening(study: Study) -> str:
    """Whatever kept people or videos out of the panels, which a paper has to say."""
    kinds = Counter(study.known_clips.values_list("kind", flat=True))
    sentences = []
    if practice := kinds[KnownClip.Kind.PRACTICE]:
        clips = counted(practice, "practice clip")
        sentences.append(f"Annotators had two tries to answer {study.pass_mark}% of {clips} correctly.")
    if gold := kinds[KnownClip.Kind.GOLD]:
        sentences.append(f"We set aside {counted(gold, 'gold clip')}, to check annotators unannounced.")
    if kinds:
        sentences.append("Such clips are in no panel.")
    if excluded := study.exclusions.count():
        sentences.append(f"We excluded {counted(excluded, 'annotator')}, whose votes are not counted.")
    return " ".join(sentences)
