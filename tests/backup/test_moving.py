"""The kept backup, restored by real processes: into either database, a bucket and a later version.

`kept/` was written by an earlier pawannot, and is never made again: users' backups cannot be either.
"""

import contextlib
import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import boto3
import httpx
import pytest
from moto.server import ThreadedMotoServer

from tests.support.installation import Installation, free_port
from tests.support.services import ROOT

KEPT = Path(__file__).parent / "kept"
LATER_MIGRATION = """
from django.db import migrations, models

def weigh(apps, schema_editor):
    apps.get_model("annotation", "Vote").objects.update(weight=2)

class Migration(migrations.Migration):
    dependencies = [("annotation", "{last}")]
    operations = [
        migrations.RenameField("Vote", "answer", "choice"),
        migrations.AddField("Vote", "weight", models.IntegerField(default=1)),
        migrations.RunPython(weigh),
    ]
"""
COUNT_WEIGHED = """
from django.db import connection
print(connection.cursor().execute("SELECT count(choice) FROM annotation_vote WHERE weight = 2").fetchone()[0])
"""


def report_of(installation):
    installation.run("report", "--output", "report")
    return json.loads((installation.folder / "report/report.json").read_text())


def parsed(lines):
    return [json.loads(line) for line in lines.splitlines()]


def media_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name.startswith("media/")}


def test_the_kept_backup_opens_and_its_study_goes_on(installation):
    installation.run("restore", KEPT / "backup.zip")
    assert installation.run("export", "votes").stdout == (KEPT / "votes.csv").read_text()
    assert parsed(installation.run("export", "rows").stdout) == parsed((KEPT / "rows.jsonl").read_text())
    token = installation.run("user", "token", "tester-04").stdout.strip()
    installation.serve()
    with httpx.Client(base_url=installation.url, headers={"Authorization": f"Token {token}"}) as client:
        task = client.post("/api/v1/tasks/next/", json={"count": 1}).json()["tasks"][0]
        assert client.get(task["video_url"]).content in media_of(KEPT / "backup.zip").values()
        assert client.put(f"/api/v1/tasks/{task['id']}/vote/", json={"answer": "heads"}).json()["counted"]


@pytest.fixture(scope="module")
def laptop(tmp_path_factory):
    """A home on SQLite, as its backup and its report."""
    installation = Installation(tmp_path_factory.mktemp("laptop"))
    installation.run("restore", KEPT / "backup.zip")
    installation.run("backup", "backup.zip")
    return installation.folder / "backup.zip", report_of(installation)


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_a_backup_of_sqlite_gives_the_same_report_on_either_database(request, tmp_path, laptop, database):
    backup, report = laptop
    server = Installation(tmp_path, request.getfixturevalue("postgres_url") if database == "postgres" else "")
    server.run("restore", backup)
    assert report["agreement"]["clear"]["videos"] > 0
    assert report_of(server) == report


def test_a_later_version_takes_the_backup_through_its_migrations(installation, tmp_path):
    later = tmp_path / "later"
    shutil.copytree(ROOT / "pawannot", later / "pawannot", ignore=shutil.ignore_patterns("__pycache__"))
    migrations = later / "pawannot/annotation/migrations"
    last = max(path.stem for path in migrations.glob("[0-9]*.py"))
    (migrations / "9999_later.py").write_text(LATER_MIGRATION.format(last=last))

    def run_later(*arguments):
        command = [sys.executable, "-m", "pawannot", *arguments]
        environment = installation.env | {"PYTHONPATH": str(ROOT)}
        return subprocess.run(
            command, cwd=later, env=environment, check=True, stdout=subprocess.PIPE, text=True
        ).stdout

    run_later("restore", KEPT / "backup.zip")
    with zipfile.ZipFile(KEPT / "backup.zip") as archive:
        votes = json.loads(archive.read("backup.json"))["tables"]["annotation_vote"]["rows"]
    assert int(run_later("shell", "--no-imports", "--command", COUNT_WEIGHED)) == votes > 0


def test_media_moves_into_a_bucket_and_out_again(installation, tmp_path):
    port = free_port()
    server = ThreadedMotoServer("127.0.0.1", port, verbose=False)
    keys = {"aws_access_key_id": "tester", "aws_secret_access_key": "tester"}
    address = f"http://127.0.0.1:{port}"
    installation.env |= {name.upper(): value for name, value in keys.items()}
    installation.env |= {"AWS_ENDPOINT_URL": address, "PAWANNOT_STORAGE_URL": "s3://backup-test/media"}
    with contextlib.ExitStack() as stack:
        server.start()
        stack.callback(server.stop)
        client = boto3.client("s3", endpoint_url=address, region_name="us-east-1", **keys)
        client.create_bucket(Bucket="backup-test")
        installation.run("restore", KEPT / "backup.zip")
        stored = {entry["Key"] for entry in client.list_objects_v2(Bucket="backup-test")["Contents"]}
        installation.run("backup", tmp_path / "backup.zip")
    assert stored == media_of(KEPT / "backup.zip").keys()
    assert media_of(tmp_path / "backup.zip") == media_of(KEPT / "backup.zip")
