import shutil

import pytest

from evaluation.problems import Conflict, Refusal
from pawannot.annotation.studies import create_study
from pawannot.catalog import media, originals
from pawannot.catalog.import_videos import import_videos
from pawannot.catalog.models import Rollout, Run, Video
from pawannot.jobs.models import Job
from pawannot.jobs.queue import enqueue
from pawannot.judging.import_rows import import_rows
from pawannot.judging.models import Verdict
from tests.support.factories import make_benchmark, write_clip
from tests.support.packages import assert_problems, problems_of, row, write, write_jsonl

pytestmark = pytest.mark.django_db


@pytest.fixture
def benchmark():
    return make_benchmark(rollouts=2)


@pytest.fixture
def folder(tmp_path):
    for n, name in enumerate(["coin/r000.mp4", "coin/r001.mp4", "cup/r000.mp4"]):
        write_clip(tmp_path / "run" / name, colour=(50 * n, 0, 0))
    return tmp_path / "run"


@pytest.fixture
def bring(benchmark, folder):
    return lambda **options: import_videos(
        **{"benchmark": benchmark, "folder": folder, "model": "generator-a", **options}
    )


@pytest.fixture
def judge_coin(benchmark, tmp_path):
    return lambda: import_rows(
        benchmark=benchmark, paths=[write_jsonl(tmp_path / "rows.jsonl", [row(0), row(1)])]
    )


def stored(scene_id, index):
    return media.read(Rollout.objects.get(scene__name=scene_id, repeat_index=index).video.original)


def test_originals_are_kept_untouched_and_each_content_once(bring, folder):
    shutil.copy(folder / "coin/r000.mp4", folder / "coin/r007.MP4")
    progress = []
    result = bring(condition="oracle", progress=lambda *counts: progress.append(counts))
    assert result.summary == "Imported the videos of generator-a+oracle: 4 added; 1 rollout still missing."
    assert stored("coin", 7) == stored("coin", 0) == (folder / "coin/r000.mp4").read_bytes()
    assert progress == sorted(progress) and progress[-1] == (4, 4)
    assert "4 already there" in bring(condition="oracle").summary
    assert (Rollout.objects.count(), Video.objects.count()) == (4, 3)


def test_an_undecodable_video_is_named_and_recorded_and_can_be_mended(bring, folder):
    broken = write(folder / "cup/r001.mp4", "not a video")
    result = bring()
    assert [warning.file for warning in result.warnings] == [broken]
    assert "3 added, 1 failed" in result.summary
    assert Rollout.objects.get(video=None).video_error
    write_clip(broken)
    bring()
    assert not Rollout.objects.exclude(video__isnull=False, video_error="").exists()


def test_a_video_past_the_size_limit_fails_alone(bring, folder, monkeypatch):
    monkeypatch.setattr(originals, "MOST_VIDEO_BYTES", 50_000)
    write(folder / "cup/r001.mp4", bytes(50_001))
    [warning] = bring().warnings
    assert "larger than the limit" in warning.message


def test_a_changed_video_drops_its_own_verdicts_and_jobs(bring, folder, judge_coin):
    bring()
    judge = judge_coin().subject
    enqueue("verdict", judge.id, judge.verdicts.values_list("rollout_id", flat=True))
    changed = write_clip(folder / "coin/r000.mp4", colour=(0, 200, 0))
    assert "1 replaced, 2 already there" in bring().summary
    assert stored("coin", 0) == changed.read_bytes()
    assert Verdict.objects.get().rollout.repeat_index == 1
    assert Job.objects.get().subject == Verdict.objects.get().rollout_id


def test_a_broken_copy_costs_neither_the_good_video_nor_its_verdict(bring, folder, judge_coin):
    bring()
    judge_coin()
    good = stored("coin", 0)
    write(folder / "coin/r000.mp4", good[:100])
    assert "stays" in bring().warnings[0].message
    assert (stored("coin", 0), Verdict.objects.count()) == (good, 2)


def test_videos_that_follow_their_rows_keep_the_verdicts(bring, judge_coin):
    judge_coin()
    bring()
    assert Verdict.objects.filter(rollout__video__isnull=False).count() == 2


def test_a_video_in_a_study_is_frozen_and_then_nothing_goes_in(bring, benchmark, folder, judge_coin):
    bring()
    judge_coin()
    create_study(name="study", benchmark=benchmark, actor=None)
    before = stored("coin", 0)
    write_clip(folder / "coin/r000.mp4", colour=(0, 200, 0))
    write_clip(folder / "cup/r001.mp4")
    assert_problems(problems_of(bring), [(None, "as a new run")])
    assert (stored("coin", 0), Rollout.objects.count(), Verdict.objects.count()) == (before, 3, 2)


def test_a_plan_gives_targets_also_to_rollouts_that_have_no_video(bring, tmp_path):
    lines = [
        {"scene_id": "cup", "repeat_index": n, "prompt": f"Miss {n}.", "target": "miss"} for n in range(2)
    ]
    bring(plan=write_jsonl(tmp_path / "plan.jsonl", lines))
    planned = Rollout.objects.filter(target="miss").order_by("repeat_index")
    assert [(rollout.prompt, rollout.video is None) for rollout in planned] == [
        ("Miss 0.", False),
        ("Miss 1.", True),
    ]


def test_a_plan_that_did_not_make_the_videos_is_refused_with_the_folders_own_problems(
    bring, folder, tmp_path
):
    write(folder / "cup/generation.json", '{"settings": {}, "prompts": {"0": "Hit."}}')
    write(folder / "cup/r000.mov", "")
    plan = write_jsonl(tmp_path / "plan.jsonl", [{"scene_id": "cup", "repeat_index": 0, "prompt": "Miss."}])
    assert_problems(problems_of(bring, plan=plan), [(None, "same rollout"), (None, "other prompts")])


def test_a_run_can_be_declared_for_some_scenes_and_a_training_share(bring):
    result = bring(scenes=["coin"], training_outcome="heads", training_share=20)
    assert "skipped 1 video" in result.warnings[0].message and "missing" not in result.summary
    bring()
    run = Run.objects.get()
    assert (run.declared_scenes, run.training_outcome, run.training_share) == (["coin"], "heads", 20)
    assert run.rollouts.count() == 2
    with pytest.raises(Conflict, match="already has rollouts of coin"):
        bring(scenes=["cup"])
    assert bring(scenes=["cup", "coin"]).subject.declared_scenes is None


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"model": "a\0"}, "control character"),
        ({"model": "x" * 150, "condition": "y" * 60}, "the limit is 200"),
        ({"model": "a+b", "condition": "c"}, "cannot hold a"),
        ({"scenes": ["die"]}, "no scene 'die'"),
        ({"training_share": 20}, "needs both"),
        ({"training_outcome": "heads", "training_share": float("nan")}, "from 0 to 100"),
        ({"training_outcome": "edge", "training_share": 20}, "must be a label"),
    ],
)
def test_bad_options_are_refused(bring, options, cause):
    with pytest.raises(Refusal, match=cause):
        bring(**options)
    assert not Run.objects.exists()


def test_the_wrong_folder_is_refused_with_what_it_holds(bring, folder):
    assert_problems(
        problems_of(bring, folder=folder.parent), [(None, "no rollouts here"), (None, "skipped 3 videos")]
    )
