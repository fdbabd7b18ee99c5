from django.urls import path

from apps.imports import views

urlpatterns = [
    path("corpora/import/", views.upload_corpus, name="import-corpus"),
    path("corpora/<slug:slug>/add/", views.add_to_corpus, name="add-to-corpus"),
    path("corpora/<slug:slug>/labels/", views.corpus_labels, name="corpus-labels"),
    path("terminology/<int:pk>/corpus/", views.collection_corpus, name="collection-corpus"),
    path("inventories/import/", views.upload_senses, name="import-senses"),
    path("inventories/<slug:slug>/publish/", views.publish_inventory, name="publish-inventory"),
]
