"""Setting a password: by an invitation link, or by knowing the old one."""

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from evaluation.problems import Refusal
from pawannot.accounts import audit, invitations
from pawannot.web.access import visitor
from pawannot.web.signin.forms import ChangePasswordForm, NewPasswordForm
from pawannot.web.signin.links import dead_link, secret_link
from pawannot.web.signin.sessions import start_session

SPENT = "It has expired or has been used. Sign in with your password, or ask an admin for a new link."


@secret_link
def accept_invitation(request: HttpRequest, secret: str) -> HttpResponse:
    """Only a valid POST uses the link up, so a chat program's preview of it does no harm."""
    invited = invitations.invited_user(secret)
    if invited is None:
        return dead_link(request, SPENT)
    form = NewPasswordForm(invited, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "signin/invitation.html", {"form": form, "invited": invited})
    try:
        start_session(request, invitations.accept(secret=secret, password=form.cleaned_data["new_password1"]))
    except Refusal:
        return dead_link(request, SPENT)
    return redirect("start")


def change_password(request: HttpRequest) -> HttpResponse:
    form = ChangePasswordForm(visitor(request), request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "signin/password.html", {"form": form})
    user = form.save(commit=False)
    with transaction.atomic():
        user.save(update_fields=["password"])
        audit.record(user, "Changed their password")
    update_session_auth_hash(request, user)
    messages.success(request, "Your password is changed, and your other browsers are signed out.")
    return redirect("password")
