"""The page where a crowd worker joins a batch."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from evaluation.problems import Refusal
from pawannot.accounts.models import User
from pawannot.annotation import crowd
from pawannot.web.signin.links import dead_link, secret_link
from pawannot.web.signin.sessions import start_session

# What Prolific and Mechanical Turk add to a study's link, and a name for any other platform.
ID_PARAMETERS = ("PROLIFIC_PID", "workerId", "participant_id")


class JoinForm(forms.Form):
    participant_id = forms.CharField(
        label="Participant id",
        help_text="The id that your crowd platform knows you by.",
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}),
    )


@secret_link
def join(request: HttpRequest, code: str) -> HttpResponse:
    """Only a POST makes an account, so a preview of the link takes nobody's place."""
    batch = crowd.batch_to_join(code)
    if batch is None:
        return dead_link(request, "The study has closed, or part of the link is missing.")
    linked_id = next((request.GET[name] for name in ID_PARAMETERS if name in request.GET), "")
    form = JoinForm(request.POST if request.method == "POST" else None, initial={"participant_id": linked_id})
    if form.is_valid():
        visitor = request.user if isinstance(request.user, User) else None
        try:
            worker = crowd.join(batch=batch, visitor=visitor, **form.cleaned_data)
        except Refusal as refusal:
            form.add_error("participant_id", str(refusal))
        else:
            if worker != visitor:
                start_session(request, worker)
            return redirect("label")
    return render(request, "signin/join.html", {"form": form, "quota": batch.quota})
