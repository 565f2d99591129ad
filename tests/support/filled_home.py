"""A small simulated study that has something of everything that a home keeps."""

from pawannot.accounts.invitations import invite
from pawannot.annotation.exclusions import exclude
from pawannot.annotation.import_votes import import_votes
from pawannot.annotation.known_clips import add_known_clip
from pawannot.annotation.rulings import rule_on
from pawannot.annotation.studies import create_study
from pawannot.catalog.import_benchmark import import_benchmark
from pawannot.catalog.import_controls import import_controls
from pawannot.catalog.import_videos import import_videos
from pawannot.judging.import_rows import import_rows
from tests.support.factories import make_annotators, make_user, write_clip
from tests.support.labelling import Labeller, open_batch
from tests.support.packages import COIN, VOTES_HEADER, failed_row, row, write, write_jsonl, write_package

PASSWORD = "a simulated password"


def fill_home(folder):
    """`folder` takes the files that are imported."""
    leaning = COIN | {"scene_id": "lean", "reference_distribution": {"heads": 0.1, "tails": 0.9}}
    package = write_package(folder / "simulated", [COIN, leaning], rollouts=3, notice="Simulated.")
    benchmark = import_benchmark(folder=package).subject
    import_controls(
        benchmark=benchmark, path=write(folder / "controls.csv", "base,variant,kind\ncoin,lean,causal")
    )
    for n in range(6):
        write_clip(folder / f"run/{('coin', 'lean')[n // 3]}/r00{n % 3}.mp4", colour=(40 * n, 0, 0), frames=2)
    run = import_videos(benchmark=benchmark, folder=folder / "run", model="generator-a").subject
    audit = {"status": "TRUSTED", "note": 'A tab\t, a "quote", a back\\slash, é and 😀.'}
    rows = [row(0, trustworthiness_audit=audit), row(1, "tails"), row(2), failed_row(3)]
    rows += [row(n, label, scene_id="lean") for n, label in enumerate(["tails", "tails", None])]
    import_rows(benchmark=benchmark, paths=[write_jsonl(folder / "rows.jsonl", rows)])

    admin = make_user("tester-admin", "admin")
    admin.set_password(PASSWORD)
    admin.save()
    study = create_study(name="study", benchmark=benchmark, panel_size=3, actor=admin)
    gold = run.rollouts.get(scene__name="lean", repeat_index=2)
    add_known_clip(study=study, rollout=gold, kind="gold", answer="tails", actor=admin)
    votes = write(folder / "votes.csv", VOTES_HEADER + "generator-a,coin,0,simulated-é,tails\n")
    import_votes(benchmark=benchmark, path=votes, study_name="study")
    annotators = make_annotators(5)
    invite(user=annotators[4], actor=admin)
    open_batch(study, annotators)
    for user in annotators[:3]:
        Labeller(user).label_everything()
    exclude(study=study, annotator=annotators[0], reason="Too quick.", actor=admin)
    labeller = Labeller(annotators[3])
    labeller.vote(labeller.task(), "tails")
    # One seat is still held, and others are free.
    labeller.task()
    rule_on(panel=study.panels.earliest("id"), answer="heads", note="Plain in the last frame.", actor=admin)
    return study
