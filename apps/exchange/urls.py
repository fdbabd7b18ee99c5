from django.urls import path

from apps.exchange import views

urlpatterns = [
    path("corpora/import/", views.upload_corpus, name="import-corpus"),
    path("corpora/<slug:slug>/delete/", views.delete_corpus, name="delete-corpus"),
    path("inventories/import/", views.upload_senses, name="import-senses"),
]
