from django.urls import path

from pawannot.web.results import agreement, exports, review, scores

urlpatterns = [
    path("", scores.leaderboard),
    path("run/", scores.run),
    path("cell/", scores.cell),
    path("robustness/", scores.robustness),
    path("agreement/", agreement.agreement),
    path("confusion/", agreement.confusion),
    path("humans/", agreement.humans),
    path("interventions/", scores.interventions),
    path("review/", review.review),
    path("clips/<int:rollout_id>/", review.clip),
    path("panels/<int:panel_id>/ruling/", review.ruling),
    path("exports/", exports.exports),
]
