from django.urls import path
from drf_spectacular.views import SpectacularJSONAPIView
from rest_framework.routers import DefaultRouter

from apps.api import (
    annotation,
    batches,
    entries,
    entry_exports,
    imports,
    jobs,
    lexicon,
    patterns,
    terminology,
    terms,
    views,
)

app_name = "api"
router = DefaultRouter()
router.include_format_suffixes = False
for name, viewset in {
    "corpora": lexicon.CorpusViewSet,
    "lemmas": lexicon.LemmaViewSet,
    "patterns": patterns.PatternViewSet,
    "frames": lexicon.FrameViewSet,
    "occurrences": lexicon.OccurrenceViewSet,
    "search": lexicon.SearchViewSet,
    "inventories": annotation.InventoryViewSet,
    "senses": annotation.SenseViewSet,
    "assignments": annotation.AssignmentViewSet,
    "entries": entries.EntryViewSet,
    "drafts": entries.DraftViewSet,
    "edited-patterns": entries.EditedPatternViewSet,
    "batches": batches.BatchViewSet,
    "jobs": jobs.JobViewSet,
    "collections": terminology.CollectionViewSet,
    "terms": terms.TermViewSet,
    "definitions": terminology.DefinitionViewSet,
}.items():
    router.register(name, viewset, basename=name)

urlpatterns = [
    path("schema/", SpectacularJSONAPIView.as_view(), name="schema"),
    path("docs/", views.docs, name="docs"),
    path("token/", views.token, name="token"),
    path("corpora/import/", imports.ImportView.as_view(), name="import"),
    path("inventories/import/", imports.SensesImportView.as_view(), name="import-senses"),
    path("entries/export/<kind>/", entry_exports.EntryExportView.as_view(), name="export-entries"),
    path("tables/<kind>/", patterns.TableView.as_view(), name="table"),
    *router.urls,
]
