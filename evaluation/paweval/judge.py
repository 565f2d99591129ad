"""Judging videos: the one method behind `pawannot evaluate` and `pawannot judge`."""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from evaluation.benchmark import Scene
from evaluation.paweval import prompts
from evaluation.paweval.asking import ask
from evaluation.paweval.audit import read_audit
from evaluation.paweval.readout import read_readout
from evaluation.paweval.settings import JudgeSettings
from evaluation.video import Undecodable
from evaluation.video.isolation import WORKERS, isolated
from evaluation.video.sampling import Frame, sample_frames
from evaluation.vlm.client import Client
from evaluation.vlm.failures import Stopped
from evaluation.vlm.transport import Part

UNDECODABLE_VIDEO = "undecodable_video"
# So many failed readouts in a row are the endpoint's or the prompt's doing, not the videos'.
MOST_FAILURES_IN_A_ROW = 20
# A model that fails its first so many audits cannot write one, and is not paid to try again.
AUDIT_TRIALS = 5


@dataclass(frozen=True)
class Judgment:
    """A verdict, or the failure that stands in its place, with how it came about."""

    answer: str = ""
    failure_code: str = ""
    outcome_readout: dict[str, Any] | None = None
    trustworthiness_audit: dict[str, Any] | None = None
    provenance: dict[str, Any] = field(default_factory=dict)
    # False while its audit is still to come.
    final: bool = True

    @property
    def trust(self) -> str:
        return str((self.trustworthiness_audit or {}).get("status", ""))


class VideoJudge:
    """Shared by the threads of one `run_calls`."""

    def __init__(self, settings: JudgeSettings) -> None:
        self.settings = settings
        self.client = Client(settings.endpoint, settings.concurrency, settings.max_tokens, settings.timeout)
        self.decoders = threading.Semaphore(WORKERS)
        self.failures_in_a_row = self.audits_failed = self.audits_read = 0

    def judge(
        self, scene: Scene, source_jpeg: bytes, video: Path, earlier: Judgment | None = None
    ) -> Iterator[Judgment]:
        """Decode now. The iterator makes the calls, and gives the judgment as it stands after each.

        An earlier answer for the same video is kept, and only its audit is asked for.
        """
        try:
            with self.decoders:
                # The wait for a decoder can be long, and the run may have ended meanwhile.
                self.client.pace.check()
                frames = isolated(sample_frames, video)
        except Undecodable as error:
            return undecodable(str(error), earlier)
        return self.calls(scene, source_jpeg, frames, earlier)

    def calls(
        self, scene: Scene, source_jpeg: bytes, frames: list[Frame], earlier: Judgment | None
    ) -> Iterator[Judgment]:
        # The evidence comes first in both calls, so that a server's prompt cache can serve the second.
        shown = evidence(source_jpeg, frames)
        if earlier and earlier.answer:
            judgment = earlier
        else:
            judgment = self.read_outcome(scene, shown, [frame.index for frame in frames])
            self.watch_failures(judgment, failed_before=earlier is not None)
        if not (judgment.answer and self.settings.audit and judgment.trustworthiness_audit is None):
            yield judgment
            return
        if judgment is not earlier:
            yield replace(judgment, final=False)
        yield self.audit(scene, shown, judgment)

    def read_outcome(self, scene: Scene, shown: list[Part], frame_indices: list[int]) -> Judgment:
        prompt = prompts.fill(self.settings.prompts.readout, scene, scene.outcome_rubric)
        # A user's own prompt may ask for the label alone, which JSON mode would not allow.
        asked = ask(
            self.client,
            [*shown, prompt],
            partial(read_readout, scene=scene),
            prompts.readout_reminders(scene),
            json_object="json" in self.settings.prompts.readout.lower(),
        )
        provenance = {
            "model": self.settings.endpoint.model,
            "prompt_hash": self.settings.prompts.digest,
            "frame_indices": frame_indices,
            "readout": asked.provenance,
        }
        if asked.value is None:
            return Judgment(
                failure_code=asked.failure_code, provenance={**provenance, "error": asked.provenance["error"]}
            )
        return Judgment(
            asked.value.answer, outcome_readout=asked.value.document(scene), provenance=provenance
        )

    def audit(self, scene: Scene, shown: list[Part], judgment: Judgment) -> Judgment:
        if self.audits_failed >= AUDIT_TRIALS and not self.audits_read:
            skipped = {
                "failure_code": "audit_skipped",
                "error": f"The first {AUDIT_TRIALS} audits all failed.",
            }
            return replace(judgment, provenance={**judgment.provenance, "audit": skipped})
        prompt = prompts.fill(self.settings.prompts.audit, scene, scene.audit_rubric)
        asked = ask(self.client, [*shown, prompt], partial(read_audit, scene=scene), prompts.AUDIT_REMINDERS)
        self.audits_failed += asked.value is None
        self.audits_read += asked.value is not None
        provenance = {**judgment.provenance, "audit": asked.provenance}
        return replace(judgment, trustworthiness_audit=asked.value, provenance=provenance)

    def watch_failures(self, judgment: Judgment, failed_before: bool) -> None:
        """A video that fails again says nothing about the endpoint, and must not keep others from a retry."""
        self.failures_in_a_row = 0 if judgment.answer else self.failures_in_a_row + (not failed_before)
        if self.failures_in_a_row >= MOST_FAILURES_IN_A_ROW:
            cause = f"{MOST_FAILURES_IN_A_ROW} videos in a row got no verdict. {judgment.provenance['error']}"
            self.client.stop(Stopped("repeated_failures", cause))


def undecodable(why: str, earlier: Judgment | None) -> Iterator[Judgment]:
    failed = Judgment(failure_code=UNDECODABLE_VIDEO, provenance={"error": f"The video is no use: {why}."})
    yield earlier if earlier and earlier.answer else failed


def evidence(source_jpeg: bytes, frames: Sequence[Frame]) -> list[Part]:
    parts: list[Part] = [prompts.SOURCE_CAPTION, source_jpeg]
    for frame in frames:
        parts += [prompts.FRAME_CAPTION.format(seconds=frame.seconds), frame.jpeg]
    return parts
