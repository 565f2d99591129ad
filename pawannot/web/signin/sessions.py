"""Signing in and out."""

from django.contrib import auth
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from pawannot.accounts.models import User
from pawannot.web.signin.forms import SignInForm

sign_in = LoginView.as_view(template_name="signin/login.html", authentication_form=SignInForm)


def start_session(request: HttpRequest, user: User) -> None:
    """Sign in someone whom a link has vouched for."""
    auth.login(request, user, backend="django.contrib.auth.backends.ModelBackend")


@login_not_required
@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    if "sure" not in request.POST and has_no_way_back(request):
        return render(request, "signin/leave.html")
    auth.logout(request)
    return redirect("login")


def has_no_way_back(request: HttpRequest) -> bool:
    """A crowd worker has no password, and their participant id never opens their account."""
    user = request.user
    return (
        isinstance(user, User) and not user.password and user.memberships.exclude(participant_id="").exists()
    )
