"""Judging a folder of rollouts in place, and resuming where an earlier run left off."""

from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path

from evaluation.formats.package import Package
from evaluation.formats.rows import Row
from evaluation.paweval.estimate import Estimate, estimate, images_per_call
from evaluation.paweval.folder.checkpoint import UNREADABLE_FILE, Checkpoint, Fingerprint, Slot
from evaluation.paweval.judge import Judgment, VideoJudge, undecodable
from evaluation.paweval.settings import JudgeSettings
from evaluation.paweval.tally import Tally
from evaluation.video.pictures import image_jpeg
from evaluation.vlm.running import run_calls

MISSING_VIDEO = "missing_video"
NOT_JUDGED = "not_judged"

Case = tuple[Slot, Judgment | None]
Result = tuple[Slot, Fingerprint, Judgment]


class Evaluator:
    def __init__(
        self,
        package: Package,
        videos: Mapping[Slot, Path],
        run: str,
        settings: JudgeSettings,
        checkpoint: Checkpoint,
    ) -> None:
        self.package, self.videos, self.run, self.settings, self.checkpoint = (
            package,
            videos,
            run,
            settings,
            checkpoint,
        )
        # The rollouts whose checkpoint is of the file that is there now.
        self.current = {slot for slot, video in videos.items() if checkpoint.is_current(slot, video)}
        self.source_jpeg = lru_cache(maxsize=256)(
            lambda scene_id: image_jpeg(package.source_images[scene_id].read_bytes())
        )
        self.tally = Tally()

    def judgment(self, slot: Slot) -> Judgment | None:
        return self.checkpoint.judgment(slot) if slot in self.current else None

    def to_judge(self, limit: int | None = None) -> list[Slot]:
        """Retries come last, and scenes take turns, so that a short trial sees all of them."""
        slots = [slot for slot in self.videos if not self.is_complete(self.judgment(slot))]
        return sorted(slots, key=lambda slot: (slot in self.current, slot[1]))[:limit]

    def is_complete(self, judgment: Judgment | None) -> bool:
        return bool(judgment and judgment.answer and (judgment.trust or not self.settings.audit))

    def estimate(self, slots: list[Slot]) -> Estimate:
        answered = [bool((judgment := self.judgment(slot)) and judgment.answer) for slot in slots]
        with ThreadPoolExecutor() as threads:
            per_call = threads.map(images_per_call, [self.videos[slot] for slot in slots])
            return estimate(zip(per_call, answered, strict=True), self.settings.audit)

    def judge(self, slots: list[Slot]) -> None:
        """Raises `Stopped` or `KeyboardInterrupt` only once what was paid for is in the checkpoint."""
        self.tally.total = len(slots)
        vlm = VideoJudge(self.settings)

        def work(case: Case) -> Iterator[Result]:
            slot, earlier = case
            try:
                video = Fingerprint.of(self.videos[slot])
            except OSError as error:
                return ((slot, UNREADABLE_FILE, failed) for failed in undecodable(str(error.strerror), None))
            scene = self.package.benchmark.scenes[slot[0]]
            judgments = vlm.judge(scene, self.source_jpeg(slot[0]), self.videos[slot], earlier)
            return ((slot, video, judgment) for judgment in judgments)

        def save(result: Result) -> None:
            slot, video, judgment = result
            self.checkpoint.add(self.row(slot, judgment), video)
            self.current.add(slot)
            self.tally.done += judgment.final
            self.tally.failed += not judgment.answer
            self.tally.tokens = vlm.client.tokens

        with vlm.client as client:
            run_calls(client, ((slot, self.judgment(slot)) for slot in slots), work, save)

    def rows(self) -> Iterator[Row]:
        """One for each of a scene's K rollouts, whatever became of it, and for any video beyond K."""
        benchmark = self.package.benchmark
        indices = {scene_id: set(range(benchmark.rollouts)) for scene_id in benchmark.scenes}
        for scene_id, index in self.videos:
            indices[scene_id].add(index)
        for slot in ((scene_id, index) for scene_id in indices for index in sorted(indices[scene_id])):
            absent = Judgment(failure_code=NOT_JUDGED if slot in self.videos else MISSING_VIDEO)
            yield self.row(slot, self.judgment(slot) or absent)

    def row(self, slot: Slot, judgment: Judgment) -> Row:
        benchmark = self.package.benchmark
        extra = {"provenance": judgment.provenance, "notice": benchmark.notice}
        return Row(
            self.run,
            slot[0],
            benchmark.scenes[slot[0]].track,
            slot[1],
            judgment.answer or None,
            judgment.failure_code or None,
            judgment.outcome_readout,
            judgment.trustworthiness_audit,
            {key: value for key, value in extra.items() if value},
        )
