"""The list of a report's files. The API sends them."""

from django.http import HttpRequest, HttpResponse

from evaluation.exhibits.figure import FORMATS
from pawannot.reports.exports import WHOLE_REPORT
from pawannot.web.results.page import PageResults, render_results, results_page


@results_page
def exports(request: HttpRequest, results: PageResults) -> HttpResponse:
    context = {
        "whole_report": WHOLE_REPORT.items(),
        "folders": {
            "tables": [(table, table.formats) for table in results.tables],
            "figures": [(drawing, FORMATS) for drawing in results.drawings],
        },
    }
    return render_results(request, results, "results/exports.html", context)
