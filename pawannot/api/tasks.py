"""The annotator's endpoints."""

from dataclasses import asdict
from uuid import UUID

from django.http import Http404, HttpResponseBase
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from pawannot.annotation.models import Task
from pawannot.annotation.tasks import dispatch, outlook, voting, workload
from pawannot.api import task_shapes as shapes
from pawannot.api.access import IsAnnotator, caller
from pawannot.api.bodies import parsed, schema_of
from pawannot.api.files import AnyAccept, stored_file_response


class TaskView(APIView):
    permission_classes = [IsAnnotator]


class NextTasks(TaskView):
    @extend_schema(request=shapes.Wanted, responses={200: schema_of(shapes.NextTasks)})
    def post(self, request: Request) -> Response:
        """Hold up to `count` tasks for ten minutes. Those already held come first, and are renewed."""
        tasks = dispatch.next_tasks(annotator=caller(request), **parsed(shapes.Wanted, request))
        if tasks:
            return Response({"state": "ready", "tasks": [shapes.blind_task(task) for task in tasks]})
        idle = outlook.why_idle(caller(request))
        return Response({"state": idle.state, "tasks": [], **asdict(idle)})


class OwnProgress(TaskView):
    @extend_schema(responses={200: schema_of(workload.Progress)})
    def get(self, request: Request) -> Response:
        """The clips that you have answered in your current batches, and an estimate of your total."""
        return Response(asdict(workload.progress(caller(request))))


class TaskVote(TaskView):
    @extend_schema(request=shapes.Ballot, responses={200: schema_of(shapes.VoteReceipt)})
    def put(self, request: Request, task_id: UUID) -> Response:
        """Answer a task. The reply comes once the vote is on disk. Another answer is a revision."""
        ballot = parsed(shapes.Ballot, request)
        receipt = voting.cast_vote(annotator=caller(request), task_id=task_id, **ballot)
        reply: shapes.VoteReceipt = {"counted": receipt.counted}
        if clip := receipt.practice:
            correct = clip.answer == ballot["answer"]
            reply["feedback"] = {"correct": correct, "answer": clip.answer, "explanation": clip.explanation}
        return Response(reply)


class TaskReport(TaskView):
    @extend_schema(request=shapes.ClipReport, responses={204: None})
    def post(self, request: Request, task_id: UUID) -> Response:
        """Report a clip that will not play. This is not a vote."""
        voting.report_clip(annotator=caller(request), task_id=task_id, **parsed(shapes.ClipReport, request))
        return Response(status=status.HTTP_204_NO_CONTENT)


class TaskFile(TaskView):
    content_negotiation_class = AnyAccept
    stored_as = ""

    @extend_schema(responses={(200, "*/*"): bytes})
    def get(self, request: Request, task_id: UUID) -> HttpResponseBase:
        """The task's clip or source image, or a redirect to it."""
        own = Task.objects.filter(public_id=task_id, member__annotator=caller(request))
        name = own.values_list(self.stored_as, flat=True).get()
        if not name:
            raise Http404
        return stored_file_response(request, name)


urlpatterns = [
    path("next/", NextTasks.as_view()),
    path("progress/", OwnProgress.as_view()),
    path("<uuid:task_id>/vote/", TaskVote.as_view()),
    path("<uuid:task_id>/report/", TaskReport.as_view()),
    path("<uuid:task_id>/video/", TaskFile.as_view(stored_as="rollout__video__playback")),
    path("<uuid:task_id>/image/", TaskFile.as_view(stored_as="rollout__scene__source_image")),
]
