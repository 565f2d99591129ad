from django.urls import path

from pawannot.web.console import batches, data, home, judges, people, quality, studies

app_name = "console"
urlpatterns = [
    path("", home.home, name="home"),
    path("data/", data.data, name="data"),
    path("runs/<int:pk>/", data.run, name="run"),
    path("rollouts/<int:pk>/", data.rollout, name="rollout"),
    path("uploads/new/<slug:kind>/", data.new_upload, name="new-upload"),
    path("uploads/<int:pk>/", data.upload, name="upload"),
    path("studies/new/", studies.new_study, name="new-study"),
    path("studies/estimate/", studies.estimate, name="estimate"),
    path("studies/<int:pk>/", studies.board, name="board"),
    path("studies/<int:pk>/agreement/", studies.agreement, name="agreement"),
    path("studies/<int:pk>/annotators/", quality.annotators, name="annotators"),
    path("studies/<int:pk>/known-clips/", quality.known_clips, name="known-clips"),
    path("studies/<int:pk>/known-clips/choose/", quality.choose_clip, name="choose-clip"),
    path("studies/<int:pk>/batches/new/", batches.new_batch, name="new-batch"),
    path("batches/<int:pk>/", batches.batch, name="batch"),
    path("people/", people.people, name="people"),
    path("judges/", judges.judges, name="judges"),
    path("judges/<int:pk>/progress/", judges.progress, name="judge-progress"),
    path("audit/", people.audit, name="audit"),
]
