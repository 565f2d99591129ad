"""The released evaluator's method, written from its description: a seek per frame, a video at a time.

It runs as a script in an environment of its own, which has OpenCV and nothing of ours.
Given an endpoint's URL (or "" to only sample) and clips, it prints seconds, CPU seconds and frames.
"""

import base64
import json
import math
import sys
import time
import urllib.request

import cv2  # type: ignore[import-not-found]


def sample(clip: str) -> list[bytes]:
    capture = cv2.VideoCapture(clip)
    count, fps = int(capture.get(cv2.CAP_PROP_FRAME_COUNT)), capture.get(cv2.CAP_PROP_FPS)
    twice_a_second = [min(round(half * fps / 2), count - 1) for half in range(math.ceil(2 * count / fps))]
    jpegs = []
    for index in sorted({*twice_a_second, 0, count // 2, count - 1}):
        capture.set(cv2.CAP_PROP_POS_FRAMES, index)
        picture = capture.read()[1]
        if (scale := 768 / max(picture.shape)) < 1:
            picture = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        jpegs.append(cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 90])[1].tobytes())
    capture.release()
    return jpegs


def call(url: str, jpegs: list[bytes]) -> None:
    images = [
        {
            "type": "image_url",
            "image_url": {"url": f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"},
        }
        for jpeg in jpegs
    ]
    body = json.dumps({"model": "loopback", "messages": [{"role": "user", "content": images}]}).encode()
    with urllib.request.urlopen(f"{url}/chat/completions", body) as response:
        json.load(response)


def main(url: str, *clips: str) -> None:
    began, cpu_began, frames = time.perf_counter(), time.process_time(), 0
    for clip in clips:
        jpegs = sample(clip)
        frames += len(jpegs)
        for _ in ("readout", "audit") if url else ():
            call(url, jpegs)
    print(json.dumps([time.perf_counter() - began, time.process_time() - cpu_began, frames]))


if __name__ == "__main__":
    main(*sys.argv[1:])
