from django.urls import include, path

from pawannot.web import front

urlpatterns = [
    path("api/", include("pawannot.api.urls")),
    path("", front.start, name="start"),
    path("healthz", front.health, name="health"),
    path("", include("pawannot.web.signin.urls")),
    path("label/", include("pawannot.web.labelling.urls")),
    path("console/", include("pawannot.web.console.urls")),
    path("results/", include("pawannot.web.results.urls")),
]
