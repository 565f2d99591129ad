from django.urls import path

from pawannot.web.console import batches, data, home, judges, people, quality, studies

urlpatterns = [
    path("", home.home, name="console-home"),
    path("data/", data.data, name="console-data"),
    path("runs/<int:pk>/", data.run, name="console-run"),
    path("rollouts/<int:pk>/", data.rollout, name="console-rollout"),
    path("uploads/new/<slug:kind>/", data.new_upload, name="console-new-upload"),
    path("uploads/<int:pk>/", data.upload, name="console-upload"),
    path("studies/new/", studies.new_study, name="console-new-study"),
    path("studies/estimate/", studies.estimate, name="console-estimate"),
    path("studies/<int:pk>/", studies.board, name="console-board"),
    path("studies/<int:pk>/agreement/", studies.agreement, name="console-agreement"),
    path("studies/<int:pk>/annotators/", quality.annotators, name="console-annotators"),
    path("studies/<int:pk>/known-clips/", quality.known_clips, name="console-known-clips"),
    path("studies/<int:pk>/known-clips/choose/", quality.choose_clip, name="console-choose-clip"),
    path("studies/<int:pk>/batches/new/", batches.new_batch, name="console-new-batch"),
    path("batches/<int:pk>/", batches.batch, name="console-batch"),
    path("people/", people.people, name="console-people"),
    path("judges/", judges.judges, name="console-judges"),
    path("judges/<int:pk>/progress/", judges.progress, name="console-judge-progress"),
    path("audit/", people.audit, name="console-audit"),
]
