"""The demo's first page, and the links on it that sign in as each role."""

from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render

from pawannot.accounts.models import Role, User
from pawannot.annotation.models import Seat
from pawannot.api.files import stored_file_response
from pawannot.catalog.models import Rollout, Scene, Video
from pawannot.catalog.playback import ensure_playback
from pawannot.demo.people import VISITORS
from pawannot.web.front import START_PAGES
from pawannot.web.policy import Handler

PREVIEWS = ("galton", "cup", "pencil-upright", "spinner")
LABELLING = ("/label/", "/api/v1/tasks/")


@login_not_required
def welcome(request: HttpRequest) -> HttpResponse:
    seats = Seat.objects.all()
    context = {
        "previews": Scene.objects.filter(name__in=PREVIEWS).order_by("position"),
        "videos": Rollout.objects.exclude(video=None).count(),
        "votes": seats.exclude(answer="").count(),
        "open_seats": seats.filter(answer="", batch__isnull=False).count(),
    }
    return render(request, "demo/welcome.html", context)


@login_not_required
def preview(request: HttpRequest, scene_id: str) -> HttpResponseBase:
    video = Video.objects.filter(rollouts__scene__name=scene_id, rollouts__run__name="calibrated")
    if (shown := video.order_by("rollouts__repeat_index").first()) is None:
        raise Http404
    ensure_playback(shown)
    return stored_file_response(request, shown.playback)


@login_not_required
def enter(request: HttpRequest, role: str) -> HttpResponse:
    user = get_object_or_404(User, name=VISITORS.get(role), is_active=True)
    labels = role == Role.ANNOTATOR or request.session.get("labels", False)
    csrf_secret = request.META.get("CSRF_COOKIE")
    login(request, user, "django.contrib.auth.backends.ModelBackend")
    request.session["labels"] = labels
    if csrf_secret:
        # Signing in changes it, which would break the visitor's other tabs.
        request.META["CSRF_COOKIE"] = csrf_secret
    return redirect(START_PAGES[role])


def keep_labelling(get_response: Handler) -> Handler:
    """A browser has one login, but a visitor may label in one tab and watch the report in another."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path.startswith(LABELLING) and request.session.get("labels"):
            annotator = User.objects.filter(name=VISITORS[Role.ANNOTATOR], is_active=True).first()
            if annotator and request.user.get_username() in VISITORS.values():
                request.user = annotator
        return get_response(request)

    return middleware
