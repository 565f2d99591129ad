from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone


class Role(models.TextChoices):
    ANNOTATOR = "annotator"
    RESEARCHER = "researcher"
    ADMIN = "admin"


class User(AbstractBaseUser):
    name = models.CharField(max_length=150, unique=True)
    role = models.CharField(max_length=16, choices=Role)
    is_active = models.BooleanField(default=True)
    created_at = models.DateTimeField(default=timezone.now)

    objects = BaseUserManager()
    USERNAME_FIELD = "name"


def pseudonym(user_id: int) -> str:
    """What everyone but admins sees in place of an annotator's name."""
    return f"annotator-{user_id:03d}"


class Invitation(models.Model):
    """A single-use link that lets its holder set a user's password, the first time or again."""

    user = models.ForeignKey(User, models.CASCADE, related_name="invitations")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()


class Token(models.Model):
    """An API token. Only its digest is kept; deleting the row revokes it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)


class AuditEntry(models.Model):
    # None: the operator, on the command line.
    actor = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    summary = models.TextField()
    at = models.DateTimeField(default=timezone.now)
