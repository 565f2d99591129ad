"""A stored study with verdicts, whose every number can be worked out by hand."""

from pawannot.annotation.models import Panel, Seat, Study
from pawannot.catalog.models import Rollout
from pawannot.judging.models import Judge, Verdict
from tests.support.factories import make_annotators, make_benchmark, make_run

NOTICE = "Everything here is simulated."
# Whatever could be taken for markup, a formula or a macro.
AWKWARD = "=<b>x</b> $5 & \\input{y}_#1%/é模"
# For each scene's three rollouts: the verdict and the votes, as positions among the scene's answers.
READINGS = [(0, "0000000"), (1, "0000012"), (0, "0001112")]


def make_results(run="generator-a", first_label="heads", videos=True):
    """Each scene has a match, a mismatch and an undecided panel."""
    scenes = {"coin": ([first_label, "tails"], [0.5, 0.5]), "cup": (["in_cup", "rim_then_out", "miss"], None)}
    benchmark = make_benchmark(scenes=scenes, rollouts=3)
    benchmark.notice = NOTICE
    benchmark.save()
    make_run(benchmark, run, videos)
    study = Study.objects.create(name="study", benchmark=benchmark, sampling=Study.Sampling.ALL)
    judge, annotators = Judge.objects.create(name="judge-a", model="some/model"), make_annotators(7)
    for rollout in Rollout.objects.select_related("scene"):
        answers, (verdict, votes) = rollout.scene.as_value().answers, READINGS[rollout.repeat_index]
        Verdict.objects.create(
            judge=judge,
            rollout=rollout,
            answer=answers[verdict],
            trust="TRUSTED",
            outcome_readout={"observed_result": "It <i>lands</i> flat."},
            trustworthiness_audit={"status": "TRUSTED", "object_continuity": {"status": "PASS"}},
            provenance={"frame_indices": [0, 3, 5]},
        )
        panel = Panel.objects.create(study=study, rollout=rollout)
        Seat.objects.bulk_create(
            Seat(panel=panel, number=n + 1, panel_size=7, annotator=annotators[n], answer=answers[int(vote)])
            for n, vote in enumerate(votes)
        )
    return study


def mismatch():
    return Panel.objects.get(rollout__scene__name="coin", rollout__repeat_index=1)
