"""The report, and every file of it."""

from collections.abc import Iterable
from pathlib import PurePosixPath

from django.http import Http404, StreamingHttpResponse
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from pawannot.accounts.models import Role
from pawannot.annotation.export_votes import vote_lines
from pawannot.api.access import caller
from pawannot.api.bodies import schema_of
from pawannot.api.files import AnyAccept
from pawannot.api.results import shapes
from pawannot.api.results.chosen import ResultsView, asked_for
from pawannot.judging.export_rows import row_lines
from pawannot.reports.archive import ARCHIVE, archive_blocks
from pawannot.reports.exports import file_blocks, listing
from pawannot.reports.results import Results

VOTES, ROWS = "votes.csv", "rows.jsonl"
CONTENT_TYPES = {
    ".csv": "text/csv; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".json": "application/json",
    ".jsonl": "application/jsonl",
    ".pdf": "application/pdf",
    ".svg": "image/svg+xml",
    ".tex": "application/x-tex",
    ".txt": "text/plain; charset=utf-8",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ".zip": "application/zip",
}


class ReportDocument(ResultsView):
    @extend_schema(parameters=[shapes.Chosen], responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> Response:
        """report.json, as of now."""
        return Response(asked_for(request)[0].document())


class ReportFiles(ResultsView):
    @extend_schema(
        operation_id="list_report_files",
        parameters=[shapes.Chosen],
        responses={200: schema_of(shapes.ReportFiles)},
    )
    def get(self, request: Request) -> Response:
        """What can be downloaded: the files of `pawannot report`, their ZIP, and the votes and verdicts."""
        results, query = asked_for(request)[0], request.query_params.urlencode()
        titles = {ARCHIVE: "Every file of the report", **listing(results)}
        if results.choice.study:
            titles[VOTES] = "The counted votes"
        if results.choice.judge:
            titles[ROWS] = "The judge's verdicts"
        files = [
            {"path": path, "title": title, "url": f"{request.path}{path}?{query}".removesuffix("?")}
            for path, title in titles.items()
        ]
        return Response({"files": files})


class ReportFile(ResultsView):
    content_negotiation_class = AnyAccept

    @extend_schema(parameters=[shapes.Chosen], responses={(200, "*/*"): OpenApiTypes.BINARY})
    def get(self, request: Request, name: str) -> StreamingHttpResponse:
        """One file, by its path in the list. In votes.csv, only admins get annotators' names."""
        blocks = _blocks(asked_for(request)[0], name, real_names=caller(request).role == Role.ADMIN)
        if blocks is None:
            raise Http404
        path = PurePosixPath(name)
        headers = {
            "Content-Disposition": content_disposition_header(True, path.name),
            "Cache-Control": "no-store",
        }
        return StreamingHttpResponse(blocks, CONTENT_TYPES[path.suffix], headers=headers)


def _blocks(results: Results, path: str, real_names: bool) -> Iterable[bytes] | Iterable[str] | None:
    choice = results.choice
    if path == VOTES:
        return vote_lines(choice.study, real_names) if choice.study else None
    if path == ROWS:
        return row_lines(choice.judge, choice.benchmark) if choice.judge else None
    return archive_blocks(results) if path == ARCHIVE else file_blocks(results, path)
