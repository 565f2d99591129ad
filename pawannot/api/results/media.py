"""A rollout's clip, its source image and the frames that a judge is shown."""

from django.http import Http404, HttpResponse, HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from evaluation.problems import Conflict
from evaluation.video import Undecodable
from pawannot.api.files import AnyAccept, stored_file_response
from pawannot.api.results.chosen import ResultsView
from pawannot.catalog.models import Scene, Video
from pawannot.catalog.playback import ensure_playback
from pawannot.reports.clips import judged_frames


class MediaView(ResultsView):
    content_negotiation_class = AnyAccept

    def handle_exception(self, exc: Exception) -> Response:
        undecodable = isinstance(exc, Undecodable)
        return super().handle_exception(
            Conflict(f"This clip cannot be shown: {exc}.") if undecodable else exc
        )


class RolloutVideo(MediaView):
    @extend_schema(responses={(200, "video/mp4"): OpenApiTypes.BINARY})
    def get(self, request: Request, rollout_id: int) -> HttpResponseBase:
        """The copy that browsers play. It is made on the first request."""
        video = Video.objects.get(rollouts__id=rollout_id)
        ensure_playback(video)
        return stored_file_response(request, video.playback)


class SourceImage(MediaView):
    @extend_schema(responses={(200, "image/*"): OpenApiTypes.BINARY})
    def get(self, request: Request, rollout_id: int) -> HttpResponseBase:
        """The source image of the rollout's scene."""
        return stored_file_response(request, Scene.objects.get(rollouts__id=rollout_id).source_image)


class JudgedFrame(MediaView):
    @extend_schema(responses={(200, "image/jpeg"): OpenApiTypes.BINARY})
    def get(self, request: Request, rollout_id: int, frame: str) -> HttpResponse:
        """One of the frames that PAWEval samples, by its index in the video, or `last`."""
        frames = judged_frames(Video.objects.get(rollouts__id=rollout_id).original)
        jpeg = ({str(each.index): each.jpeg for each in frames} | {"last": frames[-1].jpeg}).get(frame)
        if jpeg is None:
            raise Http404
        return HttpResponse(jpeg, "image/jpeg", headers={"Cache-Control": "private, max-age=600"})
