"""The main job on PostgreSQL, Redis, two Celery workers and a bucket, with faults in mid-run."""

import contextlib
import io
import json
import time

import av
import boto3
import httpx
import pytest
import redis
from moto.server import ThreadedMotoServer

from tests.support.crowd import Crowd
from tests.support.endpoint import LoopbackEndpoint, audit, readout
from tests.support.factories import png_bytes, write_clip
from tests.support.installation import Installation, free_port, wait_until

ROLLOUTS = 24
ANNOTATORS = [f"tester-{number}" for number in range(7)]


@pytest.fixture
def inputs(tmp_path):
    """One scene whose videos are a third red and two thirds blue."""
    scene = {
        "scene_id": "lamp",
        "split": "calibration",
        "action": "Switch the lamp on.",
        "source_image_path": "lamp.png",
        "outcome_labels": ["red", "blue"],
        "reference_distribution": {"red": 0.5, "blue": 0.5},
    }
    manifest = {
        "schema_version": "pawbench.benchmark_inputs/v1",
        "scene_table": "scenes.jsonl",
        "rollouts": ROLLOUTS,
    }
    for index in range(ROLLOUTS):
        colour = (220, 5 * index, 20) if index % 3 == 0 else (20, 5 * index, 220)
        write_clip(tmp_path / f"videos/lamp/r{index:03d}.mp4", colour)
    (package := tmp_path / "package").mkdir()
    (package / "lamp.png").write_bytes(png_bytes())
    (package / "manifest.json").write_text(json.dumps(manifest))
    (package / "scenes.jsonl").write_text(json.dumps(scene))
    return tmp_path


@pytest.fixture
def bucket():
    """The settings for an S3 server on loopback."""
    server = ThreadedMotoServer("127.0.0.1", port := free_port(), verbose=False)
    server.start()
    url = f"http://127.0.0.1:{port}"
    boto3.client(
        "s3", "us-east-1", endpoint_url=url, aws_access_key_id="a", aws_secret_access_key="b"
    ).create_bucket(Bucket="studies")
    yield {
        "PAWANNOT_STORAGE_URL": "s3://studies/pawannot",
        "AWS_ENDPOINT_URL": url,
        "AWS_ACCESS_KEY_ID": "a",
        "AWS_SECRET_ACCESS_KEY": "b",
        "AWS_DEFAULT_REGION": "us-east-1",
    }
    server.stop()


def colour_of(image):
    red, _, blue = image.convert("RGB").getpixel((48, 40))
    return "red" if red > blue else "blue"


def slow_judge(call):
    time.sleep(0.4)
    return audit() if call.is_audit else readout(colour_of(call.images[-1]))


class WatchingCrowd(Crowd):
    """Each looks at the clip itself. One of the seven is colour-blind."""

    def answer(self, name, task, client, rng):
        while True:
            with contextlib.suppress(httpx.TransportError):
                clip = client.get(self.installation.url + task["video_url"], follow_redirects=True)
                break
            assert time.monotonic() < self.deadline
            time.sleep(0.2)
        self.clip_urls.append(str(clip.url))
        with av.open(io.BytesIO(clip.content)) as container:
            return "blue" if name == ANNOTATORS[0] else colour_of(next(container.decode(video=0)).to_image())


def open_study(installation, inputs):
    installation.run("import", "benchmark", inputs / "package")
    installation.run("import", "videos", inputs / "videos", "--model", "lamps")
    installation.run("study", "create", "main")
    crowd = WatchingCrowd.of(installation, ANNOTATORS)
    crowd.clip_urls = []
    installation.run("batch", "create", "--annotators", ",".join(ANNOTATORS))
    return crowd


def numbers(installation):
    installation.run("report", "--output", "report")
    report = json.loads((installation.folder / "report/report.json").read_text())
    return {key: report[key] for key in ("metrics", "null", "agreement")}


def test_faults_at_scale_change_no_number(inputs, postgres_url, redis_url, bucket):
    with (
        contextlib.closing(Installation(inputs / "laptop")) as laptop,
        LoopbackEndpoint(slow_judge) as endpoint,
    ):
        crowd = open_study(laptop, inputs)
        laptop.serve()
        annotators = crowd.start()
        laptop.run("judge", *endpoint.flags)
        for annotator in annotators:
            annotator.result()
        expected = numbers(laptop)
    assert (expected["agreement"]["clear"]["videos"], expected["agreement"]["clear"]["matches"]) == (24, 24)
    assert expected["null"]["observed"] == pytest.approx(100 / 6)

    with (
        contextlib.closing(Installation(inputs / "cluster", postgres_url)) as cluster,
        LoopbackEndpoint(slow_judge) as endpoint,
    ):
        cluster.env |= bucket | {"PAWANNOT_BROKER_URL": redis_url}
        crowd = open_study(cluster, inputs)
        server = cluster.serve("--processes", 2)
        workers = [cluster.start("worker") for _ in range(2)]
        cluster.run("judge", *endpoint.flags, "--concurrency", 1)
        annotators = crowd.start()

        # Each worker makes one call at a time, so two at once are both workers.
        wait_until(lambda: endpoint.most_in_flight == 2 and len(endpoint.calls) >= 8)
        cluster.kill(workers[0])
        redis.from_url(redis_url).flushdb()
        cluster.kill(server)
        assert len(endpoint.calls) < 2 * ROLLOUTS
        cluster.serve("--processes", 2)

        for annotator in annotators:
            annotator.result()
        wait_until(
            lambda: cluster.run("export", "rows").stdout.count('"trustworthiness_audit"') == ROLLOUTS, 200
        )
        assert numbers(cluster) == expected
        assert len(endpoint.calls) <= 2 * ROLLOUTS + 1
        assert all(
            url.startswith(bucket["AWS_ENDPOINT_URL"]) and "X-Amz-Expires=600" in url
            for url in crowd.clip_urls
        )
        assert not (cluster.home / "media").exists()
