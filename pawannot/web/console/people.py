"""The accounts, and the log of what they changed."""

from django.http import HttpRequest

from pawannot.accounts import directory
from pawannot.accounts.invitations import VALID_FOR
from pawannot.accounts.models import Role
from pawannot.web.console.pages import Context, links_are_local, page, paged


@page("people", tab="people")
def people(request: HttpRequest) -> Context:
    found = directory.people(request.GET.get("q", ""))
    return {
        "page": paged(request, found),
        "roles": Role.choices,
        "valid_for": VALID_FOR,
        "links_are_local": links_are_local(request),
    }


@page("audit", tab="audit")
def audit(request: HttpRequest) -> Context:
    return {"page": paged(request, directory.audit_log(request.GET.get("q", "")))}
