"""The two addresses that belong to no role."""

from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from pawannot.accounts.models import Role, User
from pawannot.web.access import visitor

START_PAGES: dict[str, str] = {
    Role.ANNOTATOR: "/label/",
    Role.RESEARCHER: "/results/",
    Role.ADMIN: "/console/",
}


def start(request: HttpRequest) -> HttpResponse:
    return redirect(START_PAGES[visitor(request).role])


@login_not_required
def health(request: HttpRequest) -> HttpResponse:
    try:
        User.objects.exists()
    except DatabaseError:
        return HttpResponse("The database does not answer.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
