"""Who is calling, and what their role allows."""

from typing import cast

from drf_spectacular.authentication import TokenScheme
from rest_framework import authentication, exceptions, permissions
from rest_framework.request import Request

from pawannot.accounts.models import Role, User
from pawannot.accounts.tokens import token_holder


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        user = token_holder(key)
        if user is None:
            raise exceptions.AuthenticationFailed("This token is unknown or has been revoked.")
        return user, None


class TokenInSchema(TokenScheme):  # type: ignore[no-untyped-call]
    target_class = "pawannot.api.access.TokenAuthentication"


class HasRole(permissions.BasePermission):
    roles: tuple[Role, ...]

    def has_permission(self, request: Request, view: object) -> bool:
        return isinstance(request.user, User) and request.user.role in self.roles


class IsAnnotator(HasRole):
    roles = (Role.ANNOTATOR,)


class IsResearcherOrAdmin(HasRole):
    roles = (Role.RESEARCHER, Role.ADMIN)


class IsAdmin(HasRole):
    roles = (Role.ADMIN,)


def caller(request: Request) -> User:
    return cast(User, request.user)
