from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView

urlpatterns = [
    path("schema/", SpectacularAPIView.as_view(), name="api-schema"),
    path("v1/tasks/", include("pawannot.api.tasks")),
    path("v1/", include("pawannot.api.admin.urls")),
    path("v1/", include("pawannot.api.results.urls")),
]
