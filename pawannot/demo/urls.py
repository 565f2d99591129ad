"""Only the demo's settings name this module, so `serve` never has these open doors."""

from django.urls import path

from pawannot.demo import views
from pawannot.web import front, urls

urlpatterns = [
    path("", views.welcome),
    path("start/", front.start),
    path("demo/<str:role>/", views.enter),
    path("demo/scenes/<str:scene_id>.mp4", views.preview),
    *urls.urlpatterns,
]
