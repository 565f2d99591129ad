from pathlib import Path, PureWindowsPath

import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from evaluation import limits
from pawannot.uploads.listing import is_plain
from pawannot.uploads.models import Upload
from pawannot.uploads.receiving import KEPT_UNFINISHED

FILES = [("data", "a.txt", b"first"), ("data", "deep/b.txt", b"second"), ("data", "empty", b"")]


def staged(settings):
    return sorted(path.read_bytes() for path in Path(settings.MEDIA_ROOT).rglob("*") if path.is_file())


def test_announcing_the_same_files_again_resumes(admin):
    upload = admin.announce("benchmark", FILES, name="b")
    admin.send(upload, 1, b"second")
    admin.send(upload, 2, b"")
    again = admin.announce("benchmark", FILES, name="b")
    assert (upload["missing"], again["id"], again["missing"]) == ([0, 1, 2], upload["id"], [0])


@pytest.mark.parametrize("change", [{"name": "other"}, {"modified": 1}])
def test_changed_files_or_options_begin_anew(admin, change):
    admin.send(admin.announce("benchmark", FILES, name="b"), 0, b"first")
    assert admin.announce("benchmark", FILES, **{"name": "b", **change})["missing"] == [0, 1, 2]


@pytest.mark.parametrize("content", [b"", b"fir", b"first and more"])
def test_a_file_of_another_size_is_not_kept(admin, settings, content):
    upload = admin.announce("benchmark", FILES, name="b")
    assert "announced as 5 bytes" in admin.send(upload, 0, content).json()["detail"]
    assert staged(settings) == []
    assert "3 of the upload's files" in admin.refusal("post", f"uploads/{upload['id']}/import/", status=409)


def test_a_file_can_be_larger_than_a_request_that_is_read_whole(admin, settings):
    content = bytes(settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1)
    upload = admin.announce("benchmark", [("data", "large", content)], name="b")
    assert admin.send(upload, 0, content).status_code == 204
    assert staged(settings) == [content]


@pytest.mark.parametrize(
    "path", ["../a", "/a", "a/../../b", "a//b", "a/", ".", "..\\a", "C:a", "a\nb", "é" * 126]
)
def test_only_plain_paths_are_taken(admin, path):
    refusal = admin.announce("benchmark", [("data", path, b"x")], status=400, name="b")
    assert "not a plain path" in refusal["detail"]


@given(st.text(alphabet="a./\\:C ", max_size=8))
def test_no_plain_path_leaves_its_folder(path):
    if is_plain(path):
        assert Path("/upload") in Path("/upload", path).resolve().parents
        assert PureWindowsPath("D:/upload") in PureWindowsPath("D:/upload", path).parents


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        ([], {"name": "b"}, "no files"),
        (FILES + FILES[:1], {"name": "b"}, "a.txt: is listed twice"),
        ([*FILES, ("data", "deep", b"")], {"name": "b"}, "both a file and a folder"),
        ([*FILES, ("plan", "plan.jsonl", b"")], {"name": "b"}, "takes no plan"),
        (FILES, {}, "needs a `name`"),
        (FILES, {"name": "b", "model": "m"}, "takes no `model`"),
    ],
)
def test_a_wrong_announcement_is_refused(admin, files, options, message):
    assert message in admin.announce("benchmark", files, status=400, **options)["detail"]
    assert not Upload.objects.exists()


@pytest.mark.parametrize(
    ("count", "size", "message"),
    [
        (limits.MOST_UPLOAD_FILES + 1, 1, "at most 20,000 files"),
        (1, limits.MOST_UPLOAD_FILE_BYTES + 1, "larger than 2 GB"),
        (101, limits.MOST_UPLOAD_FILE_BYTES, "at most 200 GB"),
    ],
)
def test_limits_are_held_before_a_byte_is_sent(admin, count, size, message):
    files = [{"path": str(n), "size": size, "modified": 0} for n in range(count)]
    assert message in admin.refusal("post", "uploads/", {"kind": "benchmark", "name": "b", "files": files})


def test_discarded_and_abandoned_uploads_leave_no_files(admin, settings):
    discarded, abandoned = (admin.announce("benchmark", FILES, name=name) for name in "ab")
    admin.send(discarded, 0, b"first")
    admin.send(abandoned, 1, b"second")
    admin.call("delete", f"uploads/{discarded['id']}/")
    assert staged(settings) == [b"second"]
    Upload.objects.update(created_at=timezone.now() - KEPT_UNFINISHED)
    latest = admin.announce("benchmark", FILES, name="c")
    assert staged(settings) == []
    assert [upload["id"] for upload in admin.get("uploads/")["results"]] == [latest["id"]]


def test_an_upload_cannot_be_discarded_under_its_import(admin):
    upload = admin.announce("benchmark", FILES[:1], name="b")
    admin.send(upload, 0, b"first")
    admin.call("post", f"uploads/{upload['id']}/import/")
    assert "being imported" in admin.refusal("delete", f"uploads/{upload['id']}/", status=409)
