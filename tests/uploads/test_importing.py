import json
import shutil

import boto3
import pytest
from django.core.files.storage import default_storage
from moto import mock_aws

from pawannot.accounts.models import AuditEntry
from pawannot.annotation.models import Vote
from pawannot.catalog.models import Benchmark, Rollout, Run
from pawannot.judging.models import Verdict
from pawannot.uploads.models import StagedFile, Upload
from tests.support.console import files_of, write_rollouts
from tests.support.factories import make_benchmark, make_run
from tests.support.packages import write_package


@pytest.fixture(params=["folder", "bucket"])
def storage(request, settings):
    if request.param == "folder":
        yield
        return
    with mock_aws():
        boto3.client("s3", region_name="us-east-1").create_bucket(Bucket="media")
        bucket = {"BACKEND": "storages.backends.s3.S3Storage", "OPTIONS": {"bucket_name": "media"}}
        settings.STORAGES = {**settings.STORAGES, "default": bucket}
        yield


def test_a_benchmark_and_its_rollouts_are_imported_and_unstaged(admin, storage, tmp_path):
    rubric = ("rubrics", "outcome/coin.yaml", b"scene_id: coin\nnotes:\n  - Wait until it lies still.\n")
    package = admin.upload(
        "benchmark", [*files_of(write_package(tmp_path / "b", rollouts=2)), rubric], name="tosses"
    )
    assert package["state"] == "imported", package
    benchmark = Benchmark.objects.get(id=package["benchmark"], name="tosses")
    assert "Wait until it lies still." in str(benchmark.scenes.get(name="coin").outcome_rubric)

    folder = write_rollouts(tmp_path / "run")
    (folder / "coin/r001.mp4").write_bytes(b"not a video")
    shutil.copy(folder / "cup/r000.mp4", folder / "cup/r001.mp4")
    videos = admin.upload("videos", files_of(folder), benchmark=benchmark.id, model="m", condition="c")
    assert (videos["state"], Run.objects.get(id=videos["run"]).name) == ("imported", "m+c")
    assert any(problem.startswith("coin/r001.mp4: ") for problem in videos["problems"])
    states = [[slot["state"] for slot in row["slots"]] for row in admin.get(f"runs/{videos['run']}/")]
    assert states == [["present", "failed"], ["identical", "identical"]]

    assert default_storage.listdir("uploads") == ([], [])
    assert not StagedFile.objects.exists()
    assert Upload.objects.get(id=videos["id"]).percent_checked == 100
    stored = Rollout.objects.get(scene__name="coin", repeat_index=0).video.original
    with default_storage.open(stored) as original:
        assert original.read() == (folder / "coin/r000.mp4").read_bytes()
    assert {entry.actor for entry in AuditEntry.objects.all()} == {admin.user}


def test_problems_name_the_admins_files_and_no_path_of_the_server(admin, tmp_path):
    folder = write_package(tmp_path / "b")
    (folder / "scenes.jsonl").write_text("{}\nnot json\n")
    broken = admin.upload("benchmark", files_of(folder), name="b")
    wrong_folder = admin.upload("benchmark", files_of(folder / "images"), name="b")
    assert broken["state"] == wrong_folder["state"] == "refused"
    assert {problem.split(": ")[0] for problem in broken["problems"]} == {"scenes.jsonl:1", "scenes.jsonl:2"}
    assert "manifest.json" in json.dumps(wrong_folder)
    assert str(tmp_path) not in json.dumps([broken, wrong_folder])
    assert not Benchmark.objects.exists()
    assert default_storage.listdir("uploads") == ([], [])


def test_an_upload_that_fails_unexpectedly_holds_up_no_other(admin, tmp_path):
    files = files_of(write_package(tmp_path / "b"))
    damaged = admin.announce("benchmark", files, name="damaged")
    for number, (_, _, content) in enumerate(files):
        admin.send(damaged, number, content)
    admin.call("post", f"uploads/{damaged['id']}/import/")
    default_storage.delete(f"uploads/{damaged['id']}/0")
    assert admin.upload("benchmark", files, name="whole")["state"] == "imported"
    assert admin.get(f"uploads/{damaged['id']}/")["state"] == "refused"


def test_rows_votes_and_controls_come_the_same_way(admin):
    coin = (["heads", "tails"], [0.5, 0.5])
    benchmark = make_benchmark(scenes={"coin": coin, "red-coin": coin})
    make_run(benchmark, "m", videos=False)
    row = {
        "sample_id": "m::coin::r000::repeat=0",
        "scene_id": "coin",
        "track": "calibration",
        "model_or_lane": "m",
        "repeat_index": 0,
        "observation": "outcome",
        "outcome_label": "tails",
    }
    votes = b"model;scene_id;repeat_index;annotator;answer\nm;coin;0;tester-01;heads\n"
    for kind, name, content, options in [
        ("rows", "rows.jsonl", json.dumps(row).encode(), {"judge": "theirs"}),
        ("votes", "votes.csv", votes, {"study": "earlier"}),
        ("controls", "controls.csv", b"base,variant,kind\ncoin,red-coin,non_causal\n", {}),
    ]:
        upload = admin.upload(kind, [("data", name, content)], benchmark=benchmark.id, **options)
        assert upload["state"] == "imported", upload
    assert list(Verdict.objects.values_list("judge__name", "answer")) == [("theirs", "tails")]
    assert list(Vote.objects.values_list("panel__study__name", "answer")) == [("earlier", "heads")]
    assert "1 added" in upload["summary"]
