"""The pages that set the panels beside the judge."""

from django.http import HttpRequest, HttpResponse

from pawannot.reports.sections.agreement import agreement_section, confusion_section, human_section
from pawannot.web.results.page import PageResults, render_results, results_page


@results_page
def agreement(request: HttpRequest, results: PageResults) -> HttpResponse:
    context = {"report": results.report, **agreement_section(results.report)}
    return render_results(request, results, "results/agreement.html", context)


@results_page
def confusion(request: HttpRequest, results: PageResults) -> HttpResponse:
    return render_results(request, results, "results/confusion.html", confusion_section(results.report))


@results_page
def humans(request: HttpRequest, results: PageResults) -> HttpResponse:
    context = {"report": results.report, **human_section(results.report)}
    return render_results(request, results, "results/humans.html", context)
