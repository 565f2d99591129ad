"""Choosing a study's practice and gold clips."""

from django.db import transaction
from django.db.models import F

from evaluation.problems import Conflict, Refusal
from pawannot.accounts import audit
from pawannot.accounts.models import User
from pawannot.annotation.models import Batch, KnownClip, Study
from pawannot.annotation.seats import lock_study
from pawannot.catalog.models import Rollout
from pawannot.catalog.playback import preparation_error
from pawannot.checks import check_answer


def add_known_clip(
    *, study: Study, rollout: Rollout, kind: str, answer: str, explanation: str = "", actor: User | None
) -> KnownClip:
    """The video leaves the study's panels, if it was in one: nobody may meet it twice, or vote on it told."""
    if kind not in KnownClip.Kind.values:
        raise Refusal("A known clip is either practice or gold.")
    check_answer(answer, rollout.scene.labels)
    if rollout.video is None or rollout.scene.benchmark_id != study.benchmark_id:
        raise Refusal("Choose a rollout that has a video and belongs to the study's benchmark.")
    if error := preparation_error(rollout.video):
        raise Refusal(f"This clip cannot be played: {error}")
    with transaction.atomic():
        lock_study(study.id)
        if study.known_clips.filter(rollout=rollout).exists():
            raise Conflict("This clip is already a practice or gold clip of the study.")
        panel = study.panels.filter(rollout=rollout).first()
        if panel is not None:
            if study.sampling == Study.Sampling.CELLS:
                raise Conflict(
                    "This clip's cell could then never be whole. Choose one from outside the study."
                )
            if panel.tasks.exists() or panel.votes.exists() or hasattr(panel, "ruling"):
                raise Conflict("Annotators have already been given this clip. Choose another.")
            Batch.objects.filter(panels=panel).update(size=F("size") - 1)
            panel.delete()
        audit.record(actor, f"Added a {kind} clip of {rollout.scene.name} to {study.name}")
        return study.known_clips.create(rollout=rollout, kind=kind, answer=answer, explanation=explanation)


@transaction.atomic
def change_known_clip(*, clip: KnownClip, answer: str, explanation: str, actor: User | None) -> None:
    """Gold accuracy follows the new answer. Practice rounds that are over keep their result."""
    check_answer(answer, clip.rollout.scene.labels)
    clip.answer, clip.explanation = answer, explanation
    clip.save(update_fields=["answer", "explanation"])
    audit.record(actor, f"Changed a {clip.kind} clip of {clip.rollout.scene.name} in {clip.study.name}")


@transaction.atomic
def remove_known_clip(*, clip: KnownClip, actor: User | None) -> None:
    lock_study(clip.study_id)
    if clip.tasks.exists():
        raise Conflict(
            "Annotators have already been given this clip, so it stays. Its answer can be changed."
        )
    audit.record(actor, f"Removed a {clip.kind} clip of {clip.rollout.scene.name} from {clip.study.name}")
    clip.delete()
