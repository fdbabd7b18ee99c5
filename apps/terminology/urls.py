from django.urls import path

from apps.terminology import review_views, term_views, text_views, views

urlpatterns = [
    path("", views.collections, name="collections"),
    path("new/", views.new_collection, name="new-collection"),
    path("<int:pk>/", views.collection_page, name="collection"),
    path("<int:pk>/texts/", views.add_texts, name="add-texts"),
    path("<int:pk>/texts/<int:text>/remove/", views.remove_text, name="remove-text"),
    path("<int:pk>/texts/<int:text>/", text_views.text_page, name="collection-text"),
    path("<int:pk>/sentences/<slug:fingerprint>/", text_views.mark_sentence, name="mark-sentence"),
    path("<int:pk>/run/", views.run_again, name="run-collection"),
    path("<int:pk>/settings/", views.collection_settings, name="collection-settings"),
    path("<int:pk>/delete/", views.delete_collection, name="delete-collection"),
    path("<int:pk>/terms/", term_views.terms, name="terms"),
    path("<int:pk>/terms.csv", term_views.download_terms, name="terms-csv"),
    path("<int:pk>/terms/new/", term_views.add_term, name="add-term"),
    path("<int:pk>/candidates/", review_views.candidates, name="candidates"),
    path("<int:pk>/history/", review_views.history, name="collection-history"),
    path("<int:pk>/glossary/", views.glossary_page, name="glossary"),
    path("<int:pk>/glossary.tbx", views.export, {"ending": ".tbx"}, name="glossary-tbx"),
    path(
        "<int:pk>/glossary-2008.tbx",
        views.export,
        {"ending": "-2008.tbx"},
        name="glossary-tbx-2008",
    ),
    path("<int:pk>/glossary.csv", views.export, {"ending": ".csv"}, name="glossary-csv"),
    path("terms/<int:pk>/", term_views.term_page, name="term"),
    path("terms/<int:pk>/choose/", term_views.choose_definition, name="term-choose"),
    path("terms/<int:pk>/merge/", term_views.merge, name="term-merge"),
    path("terms/<int:pk>/unmerge/", term_views.unmerge, name="term-unmerge"),
    path("terms/<int:pk>/sense/", term_views.add_as_sense, name="term-to-sense"),
    path("candidates/<int:pk>/", review_views.candidate_page, name="candidate"),
    path("candidates/<int:pk>/sense/", review_views.add_as_sense, name="candidate-to-sense"),
]
