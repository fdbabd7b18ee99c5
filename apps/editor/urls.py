from django.urls import path

from apps.editor import (
    campaign_views,
    correction_views,
    detached_views,
    group_views,
    history_views,
    pairing_views,
    slot_views,
    views,
)

urlpatterns = [
    path("editor/<int:lemma_id>/", views.editor, name="editor"),
    path("editor/<int:lemma_id>/suggestions/", views.suggested, name="suggested"),
    path("editor/<int:lemma_id>/groups/", group_views.by_pattern, name="groups"),
    path("editor/<int:lemma_id>/groups/give/", group_views.give, name="give-batch"),
    path("batches/<int:pk>/undo/", group_views.undo, name="undo-batch"),
    path("editor/decide/", views.decide, name="decide"),
    path("editor/propose/", views.propose, name="propose"),
    path("adjudication/", views.adjudication, name="adjudication"),
    path("campaigns/", campaign_views.campaign_list, name="campaigns"),
    path("campaigns/new/", campaign_views.new_campaign, name="new-campaign"),
    path("campaigns/<int:pk>/", campaign_views.campaign_detail, name="campaign"),
    path("campaigns/<int:pk>/work/", campaign_views.work, name="work"),
    path("campaigns/<int:pk>/close/", campaign_views.close, name="close-campaign"),
    path("campaigns/<int:pk>/reopen/", campaign_views.reopen, name="reopen-campaign"),
    path("senses/<int:pk>/slots/<int:lemma_id>/", slot_views.slots, name="slots"),
    path("inventories/<slug:slug>/pairs/", pairing_views.pair_senses, name="pair-senses"),
    path("detached/", detached_views.detached_list, name="detached"),
    path("detached/<int:key>/", detached_views.detached_use, name="detached-use"),
    path("history/", history_views.history, name="history"),
    path("history/revert/<int:pk>/", history_views.revert, name="revert"),
    path("uses/<int:key>/correct/", correction_views.correct, name="correct"),
]
