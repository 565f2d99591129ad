"""The practice round that a new member passes before they get real clips."""

from pawannot.annotation.models import KnownClip, Member, Task

ATTEMPTS = (1, 2)


def practice_tasks(member: Member) -> list[Task]:
    """The unsaved tasks that the member's round still needs. Once it is over, settles their standing."""
    study = member.batch.study
    clips = list(
        study.known_clips.filter(kind=KnownClip.Kind.PRACTICE).order_by("rollout__scene__position", "id")
    )
    # Practice is passed once a study, in whichever of its batches.
    tried = list(Task.objects.filter(known_clip__in=clips, member__annotator_id=member.annotator_id))
    member.standing = Member.Standing.FAILED
    for attempt in ATTEMPTS:
        tasks = {
            task.known_clip_id: task
            for task in tried
            if task.attempt == attempt and (task.answer or task.problem or task.lease_until)
        }
        if len(tasks) < len(clips) or any(task.lease_until for task in tasks.values()):
            member.standing = Member.Standing.NEW
            return [
                Task(member=member, rollout_id=clip.rollout_id, known_clip=clip, attempt=attempt)
                for clip in clips
                if clip.id not in tasks
            ]
        # A clip reported as unplayable is not right, or reporting would be a way to pass.
        right = sum(tasks[clip.id].answer == clip.answer for clip in clips)
        if 100 * right >= study.pass_mark * len(clips):
            member.standing = Member.Standing.QUALIFIED
            break
    member.save(update_fields=["standing"])
    return []
