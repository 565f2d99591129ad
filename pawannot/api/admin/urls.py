from django.urls import path

from pawannot.api.admin import audit, batches, catalog, judges, people, quality, studies, uploads

urlpatterns = [
    path("uploads/", uploads.Uploads.as_view()),
    path("uploads/<int:pk>/", uploads.OneUpload.as_view()),
    path("uploads/<int:pk>/files/<int:number>/", uploads.UploadFile.as_view()),
    path("uploads/<int:pk>/import/", uploads.UploadImport.as_view()),
    path("benchmarks/", catalog.Benchmarks.as_view()),
    path("runs/<int:pk>/", catalog.RunGrid.as_view()),
    path("invitations/", people.Invitations.as_view()),
    path("users/", people.People.as_view()),
    path("users/<int:pk>/", people.OnePerson.as_view()),
    path("users/<int:pk>/invitation/", people.PasswordLink.as_view()),
    path("users/<int:pk>/tokens/", people.Tokens.as_view()),
    path("studies/", studies.Studies.as_view()),
    path("studies/estimate/", studies.Estimate.as_view()),
    path("studies/<int:pk>/", studies.OneStudy.as_view()),
    path("studies/<int:pk>/board/", studies.StudyBoard.as_view()),
    path("studies/<int:pk>/batches/", batches.StudyBatches.as_view()),
    path("batches/<int:pk>/", batches.OneBatch.as_view()),
    path("batches/<int:pk>/crowd/", batches.BatchCrowd.as_view()),
    path("batches/<int:pk>/retry/", batches.BatchRetry.as_view()),
    path("studies/<int:pk>/known-clips/", quality.KnownClips.as_view()),
    path("known-clips/<int:pk>/", quality.OneKnownClip.as_view()),
    path("studies/<int:pk>/annotators/", quality.Annotators.as_view()),
    path("studies/<int:pk>/exclusions/<int:user_id>/", quality.OneExclusion.as_view()),
    path("judges/", judges.Judges.as_view()),
    path("judges/<int:pk>/run/", judges.JudgeRun.as_view()),
    path("audit/", audit.AuditLog.as_view()),
]
