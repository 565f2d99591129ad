"""Batches, their members and their crowd links."""

from dataclasses import dataclass

from django.db import transaction
from django.http import HttpRequest
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from pawannot.accounts.users import find_users
from pawannot.annotation import batches, clips, crowd
from pawannot.annotation.models import Batch, Study
from pawannot.annotation.monitoring.completion import BatchProgress, batch_progress
from pawannot.api.access import caller
from pawannot.api.admin.shapes import Shape, link_to, names, reply
from pawannot.api.bodies import parsed, schema_of
from pawannot.checks import LARGEST_INTEGER


class NewBatch(Shape):
    annotators = names(default=list)
    size = serializers.IntegerField(default=None, help_text="By default, every video that is in no batch.")


class BatchChange(Shape):
    state = serializers.ChoiceField(Batch.State.choices, required=False)
    add = names(default=list, help_text="Annotators to add.")
    remove = names(default=list, help_text="Members to remove. Their votes still count.")


class CrowdTerms(Shape):
    quota = serializers.IntegerField(help_text="Clips a person.")
    completion_code = serializers.CharField(
        default="", allow_blank=True, help_text="By default, a random one."
    )


class Retry(Shape):
    panels = serializers.ListField(
        child=serializers.IntegerField(min_value=0, max_value=LARGEST_INTEGER),
        default=None,
        help_text="By default, every parked one.",
    )


@dataclass(frozen=True)
class CrowdLink:
    # Empty while the batch is not open to the crowd.
    link: str
    quota: int | None
    completion_code: str


@dataclass(frozen=True)
class Retried:
    clips: int


def crowd_link(request: HttpRequest, batch: Batch) -> CrowdLink:
    path = crowd.join_path(batch)
    return CrowdLink(path and link_to(request, path), batch.quota, batch.completion_code)


def progress_of(batch: Batch) -> BatchProgress:
    return batch_progress(Batch.objects.filter(id=batch.id))[0]


class StudyBatches(APIView):
    @extend_schema(request=NewBatch, responses={201: schema_of(BatchProgress)})
    def post(self, request: Request, pk: int) -> Response:
        """Open a batch. If it cannot give every video a full panel, `shortfalls` says why."""
        study, wanted = Study.objects.get(pk=pk), parsed(NewBatch, request)
        annotators = find_users(wanted["annotators"])
        batch = batches.create_batch(
            study=study, annotators=annotators, size=wanted["size"], actor=caller(request)
        )
        return reply(progress_of(batch), 201)


class OneBatch(APIView):
    @extend_schema(responses={200: schema_of(BatchProgress)})
    def get(self, request: Request, pk: int) -> Response:
        """A batch's progress, members and shortfalls."""
        return reply(progress_of(Batch.objects.get(pk=pk)))

    @extend_schema(request=BatchChange, responses={200: schema_of(BatchProgress)})
    def patch(self, request: Request, pk: int) -> Response:
        """Pause, close or reopen a batch, or add and remove members."""
        batch, change = Batch.objects.get(pk=pk), parsed(BatchChange, request)
        add, remove = find_users(change["add"]), find_users(change["remove"])
        with transaction.atomic():
            batches.change_members(batch=batch, add=add, remove=remove, actor=caller(request))
            if "state" in change:
                batches.set_state(batch=batch, state=change["state"], actor=caller(request))
        return reply(progress_of(batch))


class BatchCrowd(APIView):
    @extend_schema(responses={200: schema_of(CrowdLink)})
    def get(self, request: Request, pk: int) -> Response:
        """The link that crowd workers join by, with its quota and completion code."""
        return reply(crowd_link(request, Batch.objects.get(pk=pk)))

    @extend_schema(request=CrowdTerms, responses={200: schema_of(CrowdLink)})
    def put(self, request: Request, pk: int) -> Response:
        """Open the batch to the crowd, or change the terms. The quota holds for every member."""
        batch = Batch.objects.get(pk=pk)
        crowd.open_to_crowd(batch=batch, **parsed(CrowdTerms, request), actor=caller(request))
        return reply(crowd_link(request, batch))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Withdraw the link. Those who have joined can finish."""
        crowd.close_to_crowd(batch=Batch.objects.get(pk=pk), actor=caller(request))
        return Response(status=204)


class BatchRetry(APIView):
    @extend_schema(request=Retry, responses={200: schema_of(Retried)})
    def post(self, request: Request, pk: int) -> Response:
        """Hand parked or reported clips out again, to those who reported them too."""
        batch, panels = Batch.objects.get(pk=pk), parsed(Retry, request)["panels"]
        return reply(Retried(clips.retry_parked(batch=batch, panel_ids=panels, actor=caller(request))))
