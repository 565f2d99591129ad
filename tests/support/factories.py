"""Small stored things for tests to start from."""

import io
import tempfile
from dataclasses import asdict
from pathlib import Path

import av
import numpy as np
from PIL import Image

from evaluation.benchmark import Rubric
from pawannot.accounts.models import User
from pawannot.catalog import media
from pawannot.catalog.models import Benchmark, Rollout, Run, Scene, Video

# Scene id: its labels and its reference.
SCENES = {"coin": (["heads", "tails"], [0.5, 0.5]), "cup": (["in_cup", "rim_then_out", "miss"], None)}


def make_user(name, role="annotator"):
    return User.objects.create(name=name, role=role)


def make_annotators(count):
    return [make_user(f"tester-{n:02d}") for n in range(count)]


def png_bytes(colour="teal"):
    buffer = io.BytesIO()
    Image.new("RGB", (96, 64), colour).save(buffer, "PNG")
    return buffer.getvalue()


def write_clip(path, colour=(200, 60, 40), frames=6, fps=24):
    """A short H.264 clip of one colour, with a white bar that crosses it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with av.open(str(path), "w") as container:
        stream = container.add_stream("libx264", rate=fps, options={"preset": "ultrafast"})
        codec = stream.codec_context
        codec.width, codec.height, codec.pix_fmt = 96, 64, "yuv420p"
        for n in range(frames):
            picture = np.full((64, 96, 3), colour, np.uint8)
            picture[:8, : 96 * (n + 1) // frames] = 255
            container.mux(stream.encode(av.VideoFrame.from_ndarray(picture, format="rgb24")))
        container.mux(stream.encode())
    return path


def make_benchmark(name="bench", scenes=SCENES, rollouts=5, min_readable=2):
    benchmark = Benchmark.objects.create(name=name, rollouts=rollouts, min_readable=min_readable)
    with tempfile.TemporaryDirectory() as folder:
        image = Path(folder, "source.png")
        image.write_bytes(png_bytes())
        source_image = media.store_original(image, media.content_hash(image))
    for position, (scene_id, (labels, reference)) in enumerate(scenes.items()):
        track = "calibration" if reference else "coverage"
        rubric = Rubric("How does it end?", (("Readout policy", ("Read the last frame.",)),))
        Scene.objects.create(
            benchmark=benchmark,
            name=scene_id,
            position=position,
            track=track,
            group=track,
            title=scene_id.title(),
            action=f"Toss the {scene_id}.",
            prompt=f"Generation prompt of {scene_id}.",
            labels=labels,
            reference=reference,
            outcome_rubric=asdict(rubric),
            audit_rubric=asdict(Rubric()),
            source_image=source_image,
        )
    return benchmark


def make_video(**clip):
    with tempfile.TemporaryDirectory() as folder:
        path = write_clip(Path(folder, "clip.mp4"), **clip)
        sha256 = media.content_hash(path)
        defaults = {"original": media.store_original(path, sha256), "seconds": 0.25}
    return Video.objects.get_or_create(sha256=sha256, defaults=defaults)[0]


def make_run(benchmark, name="generator-a", videos=True):
    """A run with all of its rollouts, which share one real video."""
    run = Run.objects.create(benchmark=benchmark, name=name)
    video = make_video() if videos else None
    Rollout.objects.bulk_create(
        Rollout(run=run, scene=scene, repeat_index=index, video=video)
        for scene in benchmark.scenes.order_by("position")
        for index in range(benchmark.rollouts)
    )
    return run
