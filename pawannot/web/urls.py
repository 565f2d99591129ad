from django.urls import include, path

from pawannot.late_urls import include_late
from pawannot.web import front

urlpatterns = [
    path("api/", include("pawannot.api.urls")),
    path("", front.start, name="start"),
    path("healthz", front.health, name="health"),
    path("", include_late("pawannot.web.signin.urls")),
    path("label/", include_late("pawannot.web.labelling.urls")),
    path("console/", include_late("pawannot.web.console.urls")),
    path("results/", include_late("pawannot.web.results.urls")),
]
