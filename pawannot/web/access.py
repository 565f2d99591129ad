"""Which role may open which page. The middleware has already sent strangers to the login."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase

from pawannot.accounts.models import Role, User

View = TypeVar("View", bound=Callable[..., HttpResponseBase])


def visitor(request: HttpRequest) -> User:
    return cast(User, request.user)


def open_to(*roles: Role) -> Callable[[View], View]:
    def guard(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            if visitor(request).role not in roles:
                raise PermissionDenied
            return view(request, *args, **kwargs)

        return cast(View, guarded)

    return guard


for_annotators = open_to(Role.ANNOTATOR)
for_researchers = open_to(Role.RESEARCHER, Role.ADMIN)
for_admins = open_to(Role.ADMIN)
