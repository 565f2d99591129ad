"""Uploading: announce the files, send each, then ask for the import."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from pawannot.api.access import caller
from pawannot.api.admin.shapes import Pages, Shape, by_id, names
from pawannot.api.bodies import parsed
from pawannot.catalog.models import Benchmark
from pawannot.uploads import receiving
from pawannot.uploads.listing import Listed
from pawannot.uploads.models import StagedFile, Upload


class ListedFile(Shape):
    path = serializers.CharField(trim_whitespace=False, help_text="Inside the folder, with forward slashes.")
    size = serializers.IntegerField(min_value=0)
    modified = serializers.IntegerField(help_text="When it last changed, in any unit.")
    part = serializers.ChoiceField(StagedFile.Part.choices, default=StagedFile.Part.DATA)


class NewUpload(Shape):
    kind = serializers.ChoiceField(Upload.Kind.choices)
    files = ListedFile(many=True)
    benchmark = by_id(Benchmark.objects.all(), default=None, help_text="For every kind but `benchmark`.")
    name = serializers.CharField(required=False, help_text="For `benchmark`.")
    model = serializers.CharField(required=False, help_text="For `videos`, as are the next four.")
    condition = serializers.CharField(required=False)
    scenes = names(required=False)
    training_outcome = serializers.CharField(required=False)
    training_share = serializers.FloatField(required=False)
    judge = serializers.CharField(required=False, help_text="For `rows`.")
    study = serializers.CharField(required=False, help_text="For `votes`.")


class UploadSummary(serializers.ModelSerializer[Upload]):
    problems = names()

    class Meta:
        model = Upload
        fields = ["id", "kind", "state", "benchmark", "run", "options", "created_at", "summary", "problems"]


class UploadDetail(UploadSummary):
    missing = serializers.SerializerMethodField(
        help_text="Places, from 0, of the listed files still to send."
    )

    class Meta(UploadSummary.Meta):
        fields = [*UploadSummary.Meta.fields, "missing"]

    def get_missing(self, upload: Upload) -> list[int]:
        return list(upload.files.filter(received=False).order_by("number").values_list("number", flat=True))


class Uploads(generics.ListAPIView[Upload]):
    """Uploads, newest first."""

    queryset = Upload.objects.order_by("-id")
    serializer_class = UploadSummary
    pagination_class = Pages

    @extend_schema(request=NewUpload, responses={201: UploadDetail})
    def post(self, request: Request) -> Response:
        """Announce an upload. If an unfinished one announced exactly the same, that one is returned."""
        options: dict[str, Any] = parsed(NewUpload, request)
        upload = receiving.begin_upload(
            kind=options.pop("kind"),
            files=[Listed(**file) for file in options.pop("files")],
            benchmark=options.pop("benchmark"),
            options={name: value for name, value in options.items() if value != []},
            actor=caller(request),
        )
        return Response(UploadDetail(upload).data, 201)


class OneUpload(generics.RetrieveAPIView[Upload]):
    """What is still missing, and in the end what the import said."""

    queryset = Upload.objects.all()
    serializer_class = UploadDetail

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Discard an upload and its staged files. What it imported stays."""
        receiving.discard_upload(upload=self.get_object())
        return Response(status=204)


class UploadFile(APIView):
    @extend_schema(request={"application/octet-stream": bytes}, responses={204: None})
    def put(self, request: Request, pk: int, number: int) -> Response:
        """Send the file at this place in the list, as the request's body."""
        file = Upload.objects.get(pk=pk).files.get(number=number)
        receiving.receive_file(file=file, read=request.read)
        return Response(status=204)


class UploadImport(APIView):
    @extend_schema(request=None, responses={202: UploadDetail})
    def post(self, request: Request, pk: int) -> Response:
        """Have a worker import the files. The state ends as `imported` or `refused`."""
        receiving.start_import(upload=Upload.objects.get(pk=pk))
        return Response(UploadDetail(Upload.objects.get(pk=pk)).data, 202)
