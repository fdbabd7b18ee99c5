from django.urls import path

from apps.exports import edited_views, views

urlpatterns = [
    path("", views.export_list, name="exports"),
    path("lexicon/<kind>/", views.export, name="export-lexicon"),
    path("corpus/<slug:slug>/<kind>/", views.export, name="export-corpus"),
    path("entries/<kind>/", edited_views.export_entries, name="export-entries"),
    path("files/<slug:name>/", views.exported_file, name="exported-file"),
]
