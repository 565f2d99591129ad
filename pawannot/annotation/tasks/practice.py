"""The practice round that a new member passes before they get real clips."""

from pawannot.annotation.models import KnownClip, Member, Task
from pawannot.annotation.tasks.leases import Clip
from pawannot.annotation.tasks.membership import Membership

ATTEMPTS = (1, 2)


def practice_clips(member: Membership) -> list[Clip]:
    """The clips that the member's round has yet to hand out. Once it is over, this settles their standing."""
    practice = KnownClip.objects.filter(study_id=member.study_id, kind=KnownClip.Kind.PRACTICE)
    clips = list(practice.order_by("rollout__scene__position", "id"))
    # Practice is passed once a study, in whichever of its batches.
    tried = list(Task.objects.filter(known_clip__in=clips, member__annotator_id=member.annotator_id))
    for attempt in ATTEMPTS:
        tasks = {
            task.known_clip_id: task
            for task in tried
            if task.attempt == attempt and (task.answer or task.problem or task.lease_until)
        }
        if len(tasks) < len(clips) or any(task.lease_until for task in tasks.values()):
            return [Clip(clip.rollout_id, None, clip.id, attempt) for clip in clips if clip.id not in tasks]
        # A clip reported as unplayable is not right, or reporting would be a way to pass.
        right = sum(tasks[clip.id].answer == clip.answer for clip in clips)
        if 100 * right >= member.pass_mark * len(clips):
            member.standing = Member.Standing.QUALIFIED
            break
    else:
        member.standing = Member.Standing.FAILED
    Member.objects.filter(id=member.id).update(standing=member.standing)
    return []
