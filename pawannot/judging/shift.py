"""One worker's turn at a judge's jobs. Only the thread that runs it touches the database."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from django.db import transaction
from django.db.models import F

from evaluation import benchmark as values
from evaluation.paweval.judge import Judgment, VideoJudge, undecodable
from evaluation.video.pictures import image_jpeg
from evaluation.vlm.running import run_calls
from pawannot.catalog import media
from pawannot.catalog.models import Rollout
from pawannot.jobs.queue import Shift, pending, stopping
from pawannot.judging.models import Judge, Verdict

STORED = ("answer", "failure_code", "outcome_readout", "trustworthiness_audit", "provenance")


@dataclass(frozen=True)
class Case:
    rollout_id: int
    video_id: int
    # Names in the media storage.
    video: str
    source_image: str
    scene: values.Scene
    earlier: Judgment | None


class JudgingShift:
    def __init__(self, judge: Judge, shift: Shift) -> None:
        self.judge = judge
        self.shift = shift
        self.vlm = VideoJudge(judge.as_settings())
        self.source_jpeg = lru_cache(maxsize=256)(lambda name: image_jpeg(media.read(name)))
        self.held: set[int] = set()
        self.tokens_counted = 0

    def run(self) -> None:
        with self.vlm.client as client:
            run_calls(client, self.cases(), self.work, self.save, self.cancelled)

    def cases(self) -> Iterator[Case]:
        """Claimed one at a time, as there is room, so that other workers get their share."""
        while claimed := self.shift.claim():
            rollout = Rollout.objects.select_related("scene", "video").filter(id=claimed[0]).first()
            if rollout is None or rollout.video is None:
                self.shift.finish(claimed[0])
                continue
            stored = self.judge.verdicts.filter(rollout=rollout).values(*STORED).first()
            scene, video = rollout.scene, rollout.video
            self.held.add(rollout.id)
            yield Case(
                rollout.id,
                video.id,
                video.original,
                scene.source_image,
                scene.as_value(),
                stored and Judgment(**stored),
            )

    def cancelled(self) -> bool:
        jobs = pending(self.shift.kind, self.shift.group).filter(token=self.shift.token)
        return stopping.is_set() or bool(self.held and not jobs.exists())

    def work(self, case: Case) -> Iterator[tuple[Case, Judgment]]:
        try:
            source_jpeg = self.source_jpeg(case.source_image)
            with media.local_file(case.video) as path:
                judgments = self.vlm.judge(case.scene, source_jpeg, path, case.earlier)
        except FileNotFoundError:
            judgments = undecodable("it or its source image is missing from the media storage", case.earlier)
        return ((case, judgment) for judgment in judgments)

    def save(self, result: tuple[Case, Judgment]) -> None:
        """What was paid for is kept even if its job was cancelled meanwhile."""
        case, judgment = result
        tokens = self.vlm.client.tokens
        with transaction.atomic():
            # Locks are taken in one order everywhere: the judge, then its jobs.
            unchanged = Judge.objects.filter(id=self.judge.id, **self.vlm.settings.identity)
            same_judge = unchanged.update(tokens=F("tokens") + tokens - self.tokens_counted)
            same_video = Rollout.objects.select_for_update().filter(
                id=case.rollout_id, video_id=case.video_id
            )
            if same_judge and same_video.exists():
                self.store(case, judgment)
            if judgment.final and self.shift.finish(case.rollout_id):
                unchanged.update(
                    run_done=F("run_done") + 1, run_failed=F("run_failed") + int(not judgment.answer)
                )
        self.tokens_counted = tokens
        if judgment.final:
            self.held.discard(case.rollout_id)

    def store(self, case: Case, judgment: Judgment) -> None:
        fields = {"trust": judgment.trust, **{name: getattr(judgment, name) for name in STORED}}
        verdict, created = Verdict.objects.get_or_create(
            judge=self.judge, rollout_id=case.rollout_id, defaults=fields
        )
        # A worker that outstayed its lease must not undo what the next one has stored.
        adds_audit = verdict.answer == judgment.answer and not verdict.trust
        if not created and (not verdict.answer or adds_audit):
            Verdict.objects.filter(id=verdict.id).update(**fields)
