from django.urls import path

from pawannot.api.results import files, media, review

urlpatterns = [
    path("results/", files.ReportDocument.as_view()),
    path("results/files/", files.ReportFiles.as_view()),
    path("results/files/<path:name>", files.ReportFile.as_view()),
    path("results/review/", review.ReviewQueue.as_view()),
    path("results/panels/<int:panel_id>/ruling/", review.PanelRuling.as_view()),
    path("results/rollouts/<int:rollout_id>/", review.RolloutInFull.as_view()),
    path("results/rollouts/<int:rollout_id>/video/", media.RolloutVideo.as_view()),
    path("results/rollouts/<int:rollout_id>/image/", media.SourceImage.as_view()),
    path("results/rollouts/<int:rollout_id>/frames/<str:frame>/", media.JudgedFrame.as_view()),
]
