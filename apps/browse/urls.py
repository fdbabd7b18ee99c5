from django.urls import path

from apps.accounts.throttling import throttled
from apps.browse import (
    comparison_views,
    dictionary_views,
    document_views,
    edited_views,
    entry_views,
    frame_views,
    index_views,
    inventory_views,
    pattern_views,
    search_views,
    sentence_views,
)

VERB, ADJECTIVE = {"part_of_speech": "V"}, {"part_of_speech": "A"}

urlpatterns = [
    path("", index_views.lemma_index, name="home"),
    path("verbs/", index_views.lemma_index, VERB, name="verbs"),
    path("verbs/<path:headword>/", entry_views.entry, VERB, name="verb"),
    path("adjectives/", index_views.lemma_index, ADJECTIVE, name="adjectives"),
    path("adjectives/<path:headword>/", entry_views.entry, ADJECTIVE, name="adjective"),
    path("words/<path:headword>/", dictionary_views.other_word, name="word"),
    path("uses/<int:key>/", entry_views.use, name="use"),
    path("roles/", index_views.role_index, name="roles"),
    path("roles/<code>/", index_views.role_lemmas, name="role"),
    path("corpora/", index_views.corpus_index, name="corpora"),
    path("corpora/<slug:slug>/", document_views.corpus_detail, name="corpus"),
    path("documents/<int:pk>/", document_views.document_detail, name="document"),
    path("inventories/", inventory_views.inventory_index, name="inventories"),
    path("inventories/<slug:slug>/", inventory_views.inventory_detail, name="inventory"),
    path("search/", search_views.search, name="search"),
    path("patterns/", pattern_views.pattern_search, name="patterns"),
    path(
        "sentence/",
        throttled("20/minute", sentence_views.sentence, sentence_views.has_text),
        name="sentence",
    ),
    path("patterns/edited/", edited_views.edited_search, name="edited-patterns"),
    path("frames/", frame_views.frame_index, name="frames"),
    path("frames/<frame>/", frame_views.frame_words, name="frame"),
    path("compare/", comparison_views.compare, name="compare"),
]
