from django.urls import path

from pawannot.web.labelling import page

urlpatterns = [path("", page.label, name="label")]
