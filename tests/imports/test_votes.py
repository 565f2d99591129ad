import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from evaluation.problems import Conflict
from pawannot.accounts.models import User
from pawannot.annotation.exclusions import exclude, readmit
from pawannot.annotation.export_votes import vote_lines
from pawannot.annotation.import_votes import import_votes
from pawannot.annotation.known_clips import add_known_clip
from pawannot.annotation.models import Seat, Study, Vote
from pawannot.catalog.models import Benchmark, Rollout, Run
from tests.support.factories import make_annotators, make_benchmark, make_run, make_user
from tests.support.labelling import Labeller, expire_leases, make_study, open_batch
from tests.support.packages import VOTES_HEADER, assert_problems, problems_of, write

pytestmark = pytest.mark.django_db


@pytest.fixture
def bring(tmp_path):
    def bring_votes(*lines, header=VOTES_HEADER, study_name="study", **options):
        path = write(tmp_path / "votes.csv", header + "\n".join(lines))
        return import_votes(benchmark=Benchmark.objects.get(), path=path, study_name=study_name, **options)

    return bring_votes


def votes(count, slot="generator-a,coin,0", answer="heads"):
    return [f"{slot},simulated-{n:02d},{answer}" for n in range(count)]


def exported(name="study", real_names=True):
    return "".join(vote_lines(Study.objects.get(name=name), real_names))


def test_votes_make_their_study_annotators_and_every_seat_and_go_in_once(bring):
    make_run(make_benchmark())
    lines = [*votes(7), *votes(2, "generator-a,cup,3", "out_of_schema")]
    study = bring(*lines, "GENERATOR-A,Coin,r000,simulated-00,HEADS").subject
    assert (study.panels.count(), Seat.objects.count(), User.objects.filter(role="annotator").count()) == (
        2,
        14,
        7,
    )
    assert bring(*lines).summary.endswith(": 9 already there.")
    assert exported() == VOTES_HEADER + "\n".join(lines) + "\n"
    assert Vote.objects.count() == 9


def test_every_problem_is_refused_by_line_and_nothing_goes_in(bring):
    make_run(make_benchmark())
    make_user("boss", "admin")
    lines = {
        "generator-a,coin,0,simulated-07,heads": "one too many",
        "generator-a,coin,0,simulated-00,tails": "but heads on line 2",
        "generator-a,coin,1,simulated-00,miss": "none of scene coin's",
        "generator-a,coin,1,simulated-00,": "answer is missing",
        "generator-a,coin,1,Simulated-01,heads": "only in letter case",
        "generator-a,coin,1,boss,heads": "no annotator's",
        "generator-a,coin,1,a\0b,heads": "NUL byte",
        f"generator-a,coin,1,{'x' * 151},heads": "at most 150",
        f"generator-a,coin,{10**30},simulated-00,heads": "repeat_index",
        "generator-a,coin,5,simulated-00,heads": "indices run from 0 to 4",
        "generator-a,die,0,simulated-00,heads": "no scene 'die'",
        "generator-z,coin,0,simulated-00,heads": "no run 'generator-z'",
    }
    assert_problems(problems_of(bring, *votes(7), *lines), list(enumerate(lines.values(), 9)))
    assert (Study.objects.count(), User.objects.count(), Run.objects.count()) == (0, 1, 1)


def test_votes_need_no_videos_or_rows(bring):
    make_benchmark()
    bring(*votes(3), panel_size=3)
    bring(*votes(1, "generator-b,coin,0"), study_name="second", add_runs=True)
    assert Rollout.objects.count() == 2
    assert list(Study.objects.order_by("id").values_list("panel_size", "min_votes")) == [(3, 2), (7, 3)]
    with pytest.raises(Conflict, match="panels of 3"):
        bring(*votes(3), panel_size=7)


def test_an_export_is_safe_in_a_spreadsheet_and_imports_again_unchanged(bring):
    labels = ["NA", "1", "01", "-1", "=1+1", "'=1+1", 'a,"b";c']
    benchmark = make_benchmark(scenes={"odd": (labels, None)})
    Benchmark.objects.filter(id=benchmark.id).update(notice="Simulated, all of it.")
    cells = ["NA", "1", "01", "-1", "=1+1", "''=1+1", '"a,""b"";c"']
    bring(*(f"+run,odd,0,@tester-{n},{cell}" for n, cell in enumerate(cells)))
    assert list(Seat.objects.order_by("number").values_list("answer", flat=True)) == labels
    first = exported()
    assert "'+run,odd,0,'@tester-4,'=1+1,\"Simulated, all of it.\"\n" in first
    assert "7 already there" in bring(first, header="").summary
    bring(first, header="", study_name="copy")
    assert exported("copy") == first


def test_pseudonyms_hide_the_names_and_cannot_vote_a_second_time(bring):
    make_benchmark()
    bring(*votes(1))
    masked = exported(real_names=False)
    assert "simulated" not in masked
    assert_problems(problems_of(bring, masked, header=""), [(2, "pseudonym")])


def test_an_existing_study_takes_only_votes_on_its_own_panels_that_agree_with_it(bring):
    study = make_study()
    make_run(study.benchmark, "generator-b")
    gold = Rollout.objects.get(run__name="generator-a", scene__name="coin", repeat_index=1)
    add_known_clip(study=study, rollout=gold, kind="gold", answer="heads", actor=None)
    bring(*votes(7))
    lines = [
        *votes(1, answer="tails"),
        "generator-a,coin,0,late,heads",
        *votes(1, "generator-b,coin,0"),
        *votes(1, "generator-a,coin,1"),
    ]
    expected = ["is heads, not tails", "one too many", "is not in the study", "is a gold clip"]
    assert_problems(problems_of(bring, *lines), list(enumerate(expected, 2)))


def test_a_batch_fills_the_seats_that_imported_votes_leave(bring):
    study = make_study(rollouts=1, panel_size=3)
    bring(*votes(1))
    annotators = make_annotators(3)
    open_batch(study, annotators)
    bring(*votes(2), *votes(3, "generator-a,cup,0", "miss"))
    assert [len(Labeller(user).label_everything()) for user in annotators] == [1, 0, 0]
    assert Seat.objects.exclude(answer="").count() == Vote.objects.count() == 6


def test_a_seat_that_someone_is_working_on_is_not_taken_from_them(bring):
    study = make_study(rollouts=1, panel_size=2)
    [holder] = make_annotators(1)
    open_batch(study, [holder])
    labeller = Labeller(holder)
    task = labeller.task()
    assert_problems(problems_of(bring, *votes(2)), [(3, "pause the batch")])
    expire_leases(holder)
    bring(*votes(2))
    assert labeller.vote(task) == {"counted": False}


def test_an_imported_vote_fills_its_annotators_own_held_seat(bring):
    study = make_study(rollouts=1, panel_size=1)
    [holder] = make_annotators(1)
    open_batch(study, [holder])
    labeller = Labeller(holder)
    task = labeller.task()
    bring(f"generator-a,coin,0,{holder.name},tails")
    assert labeller.task()["id"] != task["id"]
    assert labeller.vote(task, "heads") == {"counted": True}
    assert exported() == VOTES_HEADER + f"generator-a,coin,0,{holder.name},heads\n"


def test_an_excluded_annotators_votes_go_on_record_and_count_once_readmitted(bring):
    study = make_study()
    user = make_user("simulated-00")
    exclude(study=study, annotator=user, actor=None)
    assert "not counted" in bring(*votes(1)).warnings[0].message
    assert exported() == VOTES_HEADER
    readmit(study=study, annotator=user, actor=None)
    assert exported() == VOTES_HEADER + votes(1)[0] + "\n"


def test_queries_do_not_grow_with_the_votes(bring):
    make_run(make_benchmark(rollouts=40))
    bring(*votes(7), study_name="first")
    counts = []
    for videos in (2, 40):
        lines = [line for n in range(videos) for line in votes(7, f"generator-a,coin,{n}")]
        with CaptureQueriesContext(connection) as queries:
            bring(*lines, study_name=f"of {videos}")
            exported(f"of {videos}")
        counts.append(len(queries))
    assert counts[0] == counts[1]
