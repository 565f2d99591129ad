"""Accounts, invitation links and API tokens."""

import csv
import io
import tempfile
from dataclasses import dataclass
from pathlib import Path

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import generics, parsers, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from evaluation import limits
from evaluation.formats.spreadsheet import spreadsheet_safe
from evaluation.problems import Refusal
from pawannot.accounts import bulk_invitations, directory, invitations, tokens, users
from pawannot.accounts.models import Role, User
from pawannot.api.access import caller
from pawannot.api.admin.shapes import Pages, Shape, link_to, names, reply
from pawannot.api.bodies import parsed, schema_of


class Person(serializers.ModelSerializer[User]):
    token_count = serializers.IntegerField()
    is_invited = serializers.BooleanField()

    class Meta:
        model = User
        fields = ["id", "name", "role", "is_active", "last_login", "token_count", "is_invited"]


class PersonChange(Shape):
    role = serializers.ChoiceField(Role.choices, required=False)
    is_active = serializers.BooleanField(required=False)


class Invitees(Shape):
    names = names(default=list)
    table = serializers.FileField(required=False, help_text="CSV or xlsx: `name`, and perhaps `role`.")
    role = serializers.ChoiceField(Role.choices, default=Role.ANNOTATOR)


@dataclass(frozen=True)
class Link:
    id: int
    name: str
    role: str
    link: str


@dataclass(frozen=True)
class Links:
    invitations: list[Link]
    csv: str


@dataclass(frozen=True)
class IssuedToken:
    token: str


@extend_schema(parameters=[OpenApiParameter("q", description="Part of a name.")])
class People(generics.ListAPIView[User]):
    """Accounts, in order of name."""

    serializer_class = Person
    pagination_class = Pages

    def get_queryset(self) -> QuerySet[User]:
        return directory.people(self.request.GET.get("q", ""))


class OnePerson(APIView):
    @extend_schema(request=PersonChange, responses=Person)
    def patch(self, request: Request, pk: int) -> Response:
        """Deactivate or reactivate an account, or change its role between researcher and admin."""
        user, change = User.objects.get(pk=pk), parsed(PersonChange, request)
        with transaction.atomic():
            if "role" in change:
                users.set_role(user=user, role=change["role"], actor=caller(request))
            if "is_active" in change:
                users.set_active(user=user, active=change["is_active"], actor=caller(request))
        return Response(Person(directory.people().get(pk=pk)).data)


class Invitations(APIView):
    parser_classes = [parsers.JSONParser, parsers.MultiPartParser]

    @extend_schema(request=Invitees, responses={201: schema_of(Links)})
    def post(self, request: Request) -> Response:
        """Add people, all or none, from names or a table. Their links are given only this once."""
        given = parsed(Invitees, request)
        invitees = bulk_invitations.listed_invitees(given["names"], given["role"])
        if "table" in given:
            invitees += invitees_in(given["table"], given["role"])
        invited = bulk_invitations.invite_people(invitees=invitees, actor=caller(request))
        links = [Link(user.id, user.name, user.role, link_to(request, path)) for user, path in invited]
        table = io.StringIO()
        rows = [(spreadsheet_safe(link.name), link.role, link.link) for link in links]
        csv.writer(table).writerows([("name", "role", "link"), *rows])
        return reply(Links(links, table.getvalue()), 201)


def invitees_in(table: "UploadedFile[bytes]", role: str) -> list[bulk_invitations.Invitee]:
    if (table.size or 0) > limits.MOST_DOCUMENT_BYTES:
        raise Refusal(f"A table of people is at most {limits.in_words(limits.MOST_DOCUMENT_BYTES)}.")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table")
        path.write_bytes(table.read())
        return bulk_invitations.read_invitees(path, role, shown_as=str(table.name))


class PasswordLink(APIView):
    @extend_schema(request=None, responses={201: schema_of(Link)})
    def post(self, request: Request, pk: int) -> Response:
        """A single-use link that sets a first or a forgotten password. The earlier link stops working."""
        user = User.objects.get(pk=pk)
        path = invitations.invite(user=user, actor=caller(request))
        return reply(Link(user.id, user.name, user.role, link_to(request, path)), 201)


class Tokens(APIView):
    @extend_schema(request=None, responses={201: schema_of(IssuedToken)})
    def post(self, request: Request, pk: int) -> Response:
        """Issue an API token. It is given only this once."""
        return reply(
            IssuedToken(tokens.issue_token(user=User.objects.get(pk=pk), actor=caller(request))), 201
        )

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Revoke all of a person's tokens."""
        tokens.revoke_tokens(user=User.objects.get(pk=pk), actor=caller(request))
        return Response(status=204)
