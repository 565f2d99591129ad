import json
import stat
import threading
import zipfile

import pytest
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.db import connection

from evaluation.problems import Conflict, Refusal
from pawannot.accounts.models import AuditEntry, User
from pawannot.annotation.models import Seat, Vote
from pawannot.backup import archive, save, schema, tables
from pawannot.backup.restore import restore_backup
from pawannot.catalog import media
from pawannot.catalog.models import Video
from pawannot.jobs.models import Job
from pawannot.jobs.queue import enqueue
from tests.support.factories import make_user
from tests.support.filled_home import fill_home
from tests.support.labelling import Labeller
from tests.support.packages import write

pytestmark = pytest.mark.django_db(transaction=True)


def back_up(path):
    return save.save_backup(path=path, progress=lambda done, total: None)


def restore(path):
    return restore_backup(path=path, progress=lambda done, total: None)


def everything():
    rows = {model: list(model.objects.order_by("pk").values()) for model in schema.kept_models()}
    rows[AuditEntry] = [entry for entry in rows[AuditEntry] if not entry["summary"].startswith("Restored")]
    return rows, {name: media.read(name) for name in save.media_names()}


@pytest.fixture
def new_home(settings, tmp_path):
    def move_in():
        call_command("flush", interactive=False)
        settings.MEDIA_ROOT = tmp_path / "new media"

    settings.MEDIA_ROOT = tmp_path / "old media"
    return move_in


@pytest.fixture
def path(new_home, tmp_path):
    fill_home(tmp_path)
    return tmp_path / "backup.zip"


def test_every_row_and_file_comes_back_and_work_goes_on(path, new_home, monkeypatch):
    monkeypatch.setattr(tables, "BYTES_PER_LINE", 200)
    enqueue("verdict", 1, [1])
    before = everything()
    enqueue("upload", 1, [1])
    back_up(path)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    new_home()
    restore(path)
    assert everything() == before
    assert Job.objects.get().kind == "verdict"
    assert Labeller(User.objects.get(name="tester-04")).label_everything()
    assert make_user("newcomer").id > max(user["id"] for user in before[0][User])


def test_a_vote_cast_during_a_backup_is_not_kept_waiting_and_not_half_saved(path, new_home, monkeypatch):
    labeller = Labeller(User.objects.get(name="tester-04"))
    task = labeller.task()
    before = everything()

    def vote():
        labeller.vote(task)
        connection.close()

    def dump_then_vote(model, file):
        contents = tables.dump_table(model, file)
        if model is Seat:
            thread = threading.Thread(target=vote)
            thread.start()
            thread.join()
        return contents

    monkeypatch.setattr(save, "dump_table", dump_then_vote)
    back_up(path)
    assert everything() != before
    new_home()
    restore(path)
    assert everything() == before


def test_nothing_is_overwritten_by_mistake(path, new_home, tmp_path):
    with pytest.raises(Refusal, match="is no backup"):
        back_up(write(tmp_path / "thesis.txt", "Years of work"))
    back_up(path)
    back_up(path)
    with pytest.raises(Conflict, match="already holds data"):
        restore(path)
    new_home()
    with pytest.raises(Refusal, match="nothing to back up"):
        back_up(path)
    assert restore(path).rows


def test_votes_are_saved_even_if_the_storage_has_lost_a_video(path, new_home):
    name, votes = Video.objects.earliest("id").original, Vote.objects.count()
    default_storage.delete(name)
    assert back_up(path)[1] == [name]
    new_home()
    restore(path)
    assert Vote.objects.count() == votes


def repacked(path, change):
    with zipfile.ZipFile(path) as source:
        members = {name: source.read(name) for name in source.namelist()}
    change(members)
    with zipfile.ZipFile(path, "w") as target:
        for name, content in members.items():
            target.writestr(name, content)


def with_member(name, content):
    return lambda path: repacked(path, lambda members: members.update({name: content}))


def with_contents(**changes):
    def change(members):
        members["backup.json"] = json.dumps(json.loads(members["backup.json"]) | changes)

    return lambda path: repacked(path, change)


def with_flipped_video(path):
    content = path.read_bytes()
    place = content.rindex(b"mdat") + 20
    path.write_bytes(content[:place] + bytes([content[place] ^ 1]) + content[place + 1 :])


VOTES = "tables/annotation_vote.jsonl"
DAMAGE = [
    (lambda path: path.write_bytes(path.read_bytes()[:5000]), "not a zip file"),
    (with_flipped_video, "CRC"),
    (lambda path: repacked(path, lambda members: members.pop(VOTES)), f"has no {VOTES}"),
    (lambda path: repacked(path, lambda members: members.pop(max(members, key=len))), "media files"),
    (with_member(VOTES, ""), "should have"),
    (with_member(VOTES, "[[1, 2"), "no list of rows"),
    (with_member(VOTES, '[[{"a": 1}, [], 1e99, null, "?"]]'), "refuses its rows|no list of rows"),
    (with_member("media/../../escaped.mp4", "x"), "no name for a media file"),
    (with_member("media//escaped.mp4", "x"), "no name for a media file"),
    (with_contents(tables={}), "not those of its migrations"),
    (with_contents(migrations=[]), "not those of its migrations"),
    (with_contents(migrations=[["catalog", "9999_later"]]), "newer pawannot"),
    (with_contents(schema_version="pawannot.backup/v2"), "upgrade"),
]


def test_a_damaged_backup_is_refused_and_leaves_the_home_empty(path, new_home, tmp_path, monkeypatch):
    back_up(path)
    before, good = everything(), path.read_bytes()
    new_home()
    for damage, cause in DAMAGE:
        damage(write(path, good))
        with pytest.raises(Refusal, match=cause):
            restore(path)
        assert schema.is_empty()
        assert not [file for file in (tmp_path / "new media").rglob("*") if file.is_file()]
    write(path, good)
    for limit in ("MOST_BACKUP_FILES", "MOST_BACKUP_BYTES"):
        with monkeypatch.context() as patch, pytest.raises(Refusal, match="holds at most"):
            patch.setattr(archive, limit, 3)
            restore(path)
    restore(path)
    assert everything() == before
