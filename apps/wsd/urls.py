from django.urls import path

from apps.wsd import group_views, views

urlpatterns = [
    path("", views.index, name="wsd"),
    path("runs/<int:pk>/", views.run_detail, name="wsd-run"),
    path("runs/<int:pk>/cancel/", views.cancel, name="wsd-cancel"),
    path("runs/<int:pk>/retry/", views.retry, name="wsd-retry"),
    path("runs/<int:pk>/suggestions.tsv", views.download, name="wsd-download"),
    path("runs/<int:pk>/lemmas/<int:lemma_id>/", group_views.groups, name="wsd-groups"),
    path("evaluations/", views.evaluations, name="wsd-evaluations"),
    path("evaluations/<int:pk>/", views.evaluation, name="wsd-evaluation"),
]
