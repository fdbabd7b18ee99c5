"""Admin lists what a user's teams hold. Changes are made on the site's own pages."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from apps.terminology.models import Candidate, Collection, Review


class ListAdmin(admin.ModelAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


@admin.register(Collection)
class CollectionAdmin(ListAdmin):
    list_display = ["name", "owner", "method", "published"]
    list_filter = ["published", "method"]
    list_select_related = ["owner"]
    search_fields = ["name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Collection]:
        return Collection.objects.managed_by(request.user)

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if collection := self.get_object(request, object_id):
            return redirect("collection-settings", collection.pk)
        return super().change_view(request, object_id, *args, **kwargs)


@admin.register(Candidate)
class CandidateAdmin(ListAdmin):
    list_display = ["term", "genus", "definition", "verdict", "collection"]
    list_filter = ["verdict"]
    list_select_related = ["collection"]
    search_fields = ["term", "sentence", "collection__name"]
    fields = ["collection", "sentence", "source", "score", "term", "genus", "definition", "verdict"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Candidate]:
        return Candidate.objects.visible_to(request.user)


@admin.register(Review)
class ReviewAdmin(ListAdmin):
    list_display = ["created", "reviewer", "verdict", "term", "definition"]
    list_filter = ["verdict"]
    list_select_related = ["reviewer"]
    search_fields = ["term", "reviewer__username"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Review]:
        return Review.objects.filter(candidate__in=Candidate.objects.visible_to(request.user))
