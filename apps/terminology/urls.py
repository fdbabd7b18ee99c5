from django.urls import path

from apps.terminology import review_views, views

urlpatterns = [
    path("", views.collections, name="collections"),
    path("new/", views.new_collection, name="new-collection"),
    path("<int:pk>/", views.collection_page, name="collection"),
    path("<int:pk>/texts/", views.add_texts, name="add-texts"),
    path("<int:pk>/texts/<int:text>/remove/", views.remove_text, name="remove-text"),
    path("<int:pk>/run/", views.run_again, name="run-collection"),
    path("<int:pk>/settings/", views.collection_settings, name="collection-settings"),
    path("<int:pk>/delete/", views.delete_collection, name="delete-collection"),
    path("<int:pk>/terms/", review_views.terms, name="terms"),
    path("<int:pk>/candidates/", review_views.candidates, name="candidates"),
    path("<int:pk>/history/", review_views.history, name="collection-history"),
    path("<int:pk>/glossary/", views.glossary, name="glossary"),
    path("<int:pk>/glossary.tbx", views.export, {"suffix": "tbx"}, name="glossary-tbx"),
    path("<int:pk>/glossary.csv", views.export, {"suffix": "csv"}, name="glossary-csv"),
    path("candidates/<int:pk>/", review_views.candidate_page, name="candidate"),
    path("candidates/<int:pk>/sense/", review_views.add_as_sense, name="candidate-to-sense"),
]
