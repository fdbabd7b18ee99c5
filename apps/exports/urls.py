from django.urls import path

from apps.exports import edited_views, views
from apps.exports.streams import CORPUS_FORMATS, LEXICON_FORMATS
from apps.exports.tables import TABLES

urlpatterns = [
    path("", views.export_list, name="exports"),
    path("lexicon/<kind>/", views.export, {"kinds": LEXICON_FORMATS}, name="export-lexicon"),
    path("table/<kind>/", views.export, {"kinds": TABLES}, name="export-table"),
    path(
        "corpus/<slug:slug>/<kind>/", views.export, {"kinds": CORPUS_FORMATS}, name="export-corpus"
    ),
    path("entries/<kind>/", edited_views.export_entries, name="export-entries"),
    path("files/<slug:name>/", views.exported_file, name="exported-file"),
]
