import csv
import json
from dataclasses import replace

import pytest

from evaluation.planning.mixtures import Clip, mix
from evaluation.problems import Refusal
from tests.support.factories import write_clip

SHARES = [0, 20, 50, 80, 100]
CLIPS = [Clip("run", "coin", n, "heads" if n < 12 else "tails", "Toss.", f"{n}.mp4") for n in range(32)]


def test_sets_have_one_size_the_given_shares_and_as_many_clips_in_common_as_they_can():
    sets = mix(CLIPS, "heads", SHARES, 10)
    assert [len(set(clips)) for clips in sets.values()] == [10] * 5
    assert [sum(clip.label == "heads" for clip in clips) for clips in sets.values()] == [0, 2, 5, 8, 10]
    assert len(set(sets[20]) & set(sets[50])) == 7
    assert sets == mix(CLIPS[::-1], "heads", SHARES, 10) != mix(CLIPS, "heads", SHARES, 10, seed=1)


def test_too_few_clips_are_refused_with_the_size_that_fits_and_copies_count_once():
    copies = [replace(clip, run="copy") for clip in CLIPS]
    with pytest.raises(Refusal, match=r"need 13 of 'heads' and 13 .* there are 12 and 20.*--size 12"):
        mix(CLIPS + copies, "heads", SHARES, 13)


def test_the_command_writes_only_decisive_clips_under_the_scenes_own_prompt(installation, package, tmp_path):
    panels = [["heads"] * 3, ["heads", "heads", "tails"], ["tails"] * 3, ["heads", "tails", "unreadable"]]
    clips = [write_clip(tmp_path / f"videos/coin/r00{n}.mp4", (60 * n, 0, 0)).read_bytes() for n in range(4)]
    votes = [
        f"m,coin,{n},simulated-{seat},{a}" for n, panel in enumerate(panels) for seat, a in enumerate(panel)
    ]
    (tmp_path / "votes.csv").write_text("\n".join(["model,scene_id,repeat_index,annotator,answer", *votes]))
    manifest = json.loads((package / "manifest.json").read_text())
    (package / "manifest.json").write_text(json.dumps({**manifest, "notice": "Simulated."}))
    installation.run("import", "benchmark", package)
    installation.run("plan", "oracle", "--output", "plan.jsonl")
    installation.run("import", "videos", tmp_path / "videos", "--model", "m", "--plan", "plan.jsonl")
    installation.run("import", "votes", tmp_path / "votes.csv", "--study", "s", "--panel", 3)
    command = ["plan", "mixture", "--output", "sets", "--size", 2, "--outcome"]
    assert "there are 2 and 1" in installation.run(*command, "heads", status=1).stderr
    assert "not an outcome" in installation.run(*command, "edge", status=1).stderr
    sets = installation.folder / "sets"
    assert not sets.exists()
    assert "1 of 2 clips are heads" in installation.run(*command, "heads", "--shares", "50,100").stdout
    for name, labels in {"share-050": ["heads", "tails"], "share-100": ["heads", "heads"]}.items():
        rows = list(csv.DictReader((sets / f"{name}.csv").read_text().splitlines()))
        assert sorted(row["label"] for row in rows) == labels
        for row in rows:
            video = sets / name / row["video"]
            assert video.read_bytes() == clips[int(row["repeat_index"])]
            assert video.with_suffix(".txt").read_text() == row["prompt"] == "A hand tosses a coin."
    assert (sets / "NOTICE").read_text() == "Simulated.\n"
    assert "not empty" in installation.run(*command, "heads", "--shares", "100", status=1).stderr
