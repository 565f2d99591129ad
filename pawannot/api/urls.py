from django.urls import include, path

from pawannot.late_urls import include_late

urlpatterns = [
    path("v1/tasks/", include("pawannot.api.tasks")),
    path("v1/", include_late("pawannot.api.admin.urls")),
    path("v1/", include_late("pawannot.api.results.urls")),
    path("schema/", include_late("pawannot.api.schema")),
]
