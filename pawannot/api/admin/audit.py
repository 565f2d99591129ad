"""The log of who changed what."""

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import generics, serializers

from pawannot.accounts.directory import audit_log
from pawannot.accounts.models import AuditEntry
from pawannot.api.admin.shapes import Pages


class AuditLine(serializers.ModelSerializer[AuditEntry]):
    actor = serializers.CharField(source="actor.name", allow_null=True, help_text="Null: the command line.")

    class Meta:
        model = AuditEntry
        fields = ["id", "at", "actor", "summary"]


@extend_schema(parameters=[OpenApiParameter("q", description="Part of a summary, or of its actor's name.")])
class AuditLog(generics.ListAPIView[AuditEntry]):
    """Who changed what, newest first."""

    serializer_class = AuditLine
    pagination_class = Pages

    def get_queryset(self) -> QuerySet[AuditEntry]:
        return audit_log(self.request.GET.get("q", ""))
