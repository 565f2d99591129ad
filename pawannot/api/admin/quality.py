"""Practice and gold clips, how well annotators do, and excluding them."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from pawannot.accounts.models import Role, User
from pawannot.annotation import exclusions, known_clips
from pawannot.annotation.models import KnownClip, Study
from pawannot.api.access import caller
from pawannot.api.admin.shapes import Shape, by_id, reply
from pawannot.api.bodies import parsed, schema_of
from pawannot.catalog.models import Rollout
from pawannot.reports.annotators import AnnotatorQuality, annotator_quality


class KnownAnswer(Shape):
    answer = serializers.CharField()
    explanation = serializers.CharField(
        default="", allow_blank=True, help_text="Shown after a practice clip."
    )


class NewKnownClip(KnownAnswer):
    rollout = by_id(Rollout.objects.all())
    kind = serializers.ChoiceField(KnownClip.Kind.choices)


class StoredKnownClip(serializers.ModelSerializer[KnownClip]):
    class Meta:
        model = KnownClip
        fields = ["id", "study", "rollout", "kind", "answer", "explanation"]


class ExclusionReason(Shape):
    reason = serializers.CharField(default="", allow_blank=True)


class KnownClips(APIView):
    @extend_schema(responses=StoredKnownClip(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """The study's practice and gold clips."""
        return Response(StoredKnownClip(Study.objects.get(pk=pk).known_clips.order_by("id"), many=True).data)

    @extend_schema(request=NewKnownClip, responses={201: StoredKnownClip})
    def post(self, request: Request, pk: int) -> Response:
        """Settle a clip's answer. If the clip was one of the study's videos, it no longer is."""
        study = Study.objects.get(pk=pk)
        clip = known_clips.add_known_clip(study=study, **parsed(NewKnownClip, request), actor=caller(request))
        return Response(StoredKnownClip(clip).data, 201)


class OneKnownClip(APIView):
    @extend_schema(request=KnownAnswer, responses=StoredKnownClip)
    def put(self, request: Request, pk: int) -> Response:
        """Change the answer and its explanation. Gold accuracy follows."""
        clip = KnownClip.objects.get(pk=pk)
        known_clips.change_known_clip(clip=clip, **parsed(KnownAnswer, request), actor=caller(request))
        return Response(StoredKnownClip(clip).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Remove a clip that nobody has been given yet."""
        known_clips.remove_known_clip(clip=KnownClip.objects.get(pk=pk), actor=caller(request))
        return Response(status=204)


class Annotators(APIView):
    @extend_schema(responses={200: schema_of(list[AnnotatorQuality])})
    def get(self, request: Request, pk: int) -> Response:
        """Each annotator's gold clips, agreement with the rest (in percent) and time per clip."""
        return reply(annotator_quality(Study.objects.get(pk=pk)))


class OneExclusion(APIView):
    @extend_schema(request=ExclusionReason, responses={204: None})
    def put(self, request: Request, pk: int, user_id: int) -> Response:
        """Exclude an annotator: their votes stay on record and count nowhere, and their seats reopen."""
        study, annotator = Study.objects.get(pk=pk), User.objects.get(pk=user_id, role=Role.ANNOTATOR)
        reason = parsed(ExclusionReason, request)["reason"]
        exclusions.exclude(study=study, annotator=annotator, reason=reason, actor=caller(request))
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int, user_id: int) -> Response:
        """Undo an exclusion. Each vote counts again where its panel still has a free seat."""
        study, annotator = Study.objects.get(pk=pk), User.objects.get(pk=user_id)
        exclusions.readmit(study=study, annotator=annotator, actor=caller(request))
        return Response(status=204)
