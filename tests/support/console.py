"""An admin who works through the API, and the folders that they upload."""

from rest_framework.test import APIClient

from pawannot.jobs.worker import work_until_done
from pawannot.uploads.receiving import QUEUE
from tests.support.factories import SCENES, make_user, write_clip


def write_rollouts(folder, rollouts=2):
    """Every video differs from the others."""
    for row, scene_id in enumerate(SCENES):
        for index in range(rollouts):
            write_clip(folder / scene_id / f"r{index:03d}.mp4", colour=(40 * index, 100 * row, 120))
    return folder


def files_of(folder, part="data"):
    """(part, path, content) of each file."""
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return [(part, path.relative_to(folder).as_posix(), path.read_bytes()) for path in paths]


class Admin:
    def __init__(self, name="admin"):
        self.user = make_user(name, "admin")
        self.client = APIClient()
        self.client.force_login(self.user)

    def call(self, method, path, body=None, status=None, format="json"):
        reply = getattr(self.client, method)(f"/api/v1/{path}", body, format=format)
        assert reply.status_code == status if status else reply.status_code < 300, reply.content
        return reply.json() if reply.content else None

    def get(self, path):
        return self.call("get", path)

    def refusal(self, method, path, body=None, status=400, **options):
        return self.call(method, path, body, status, **options)["detail"]

    def announce(self, kind, files, status=201, modified=0, **options):
        listed = [
            {"part": part, "path": path, "size": len(content), "modified": modified}
            for part, path, content in files
        ]
        return self.call("post", "uploads/", {"kind": kind, "files": listed, **options}, status)

    def send(self, upload, number, content):
        path = f"/api/v1/uploads/{upload['id']}/files/{number}/"
        return self.client.put(path, content, content_type="application/octet-stream")

    def upload(self, kind, files, **options):
        """Returns the upload as it is after its import."""
        upload = self.announce(kind, files, **options)
        for number in upload["missing"]:
            assert self.send(upload, number, files[number][2]).status_code == 204
        self.call("post", f"uploads/{upload['id']}/import/")
        work_until_done("upload", QUEUE)
        return self.get(f"uploads/{upload['id']}/")
