from typing import Any

from django.contrib import admin
from django.db.models import QuerySet, Sum
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from apps.lexicon.headwords import search_key
from apps.lexicon.models import Lemma, Role


@admin.register(Lemma)
class LemmaAdmin(admin.ModelAdmin):
    """Lemmas come from corpora, so they are only looked at here."""

    list_display = ["lemma", "part_of_speech", "uses"]
    list_filter = ["part_of_speech"]
    search_fields = ["search_key"]
    readonly_fields = ["uses"]
    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Lemma]:
        published = Lemma.objects.filter(lemmacount__version__corpus__isnull=False)
        return published.annotate(uses=Sum("lemmacount__uses")).order_by("sort_key", "pk")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Lemma], search_term: str
    ) -> tuple[QuerySet[Lemma], bool]:
        return queryset.filter(search_key__contains=search_key(search_term)), False

    @admin.display(description=_("headword"), ordering="sort_key")
    def lemma(self, lemma: Lemma) -> str:
        return lemma.headword

    @admin.display(description=_("Uses"), ordering="uses")
    def uses(self, lemma: Any) -> int:
        return int(lemma.uses)

    def has_add_permission(self, request: HttpRequest, obj: Lemma | None = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission


@admin.register(Role)
class RoleAdmin(admin.ModelAdmin):
    """Roles come from corpora, and their wording from here."""

    list_display = ["code", "group", "name_sl", "name_en", "question"]
    list_filter = ["group"]
    search_fields = ["code", "name_sl", "name_en"]
    readonly_fields = ["code"]

    def has_add_permission(self, request: HttpRequest, obj: Role | None = None) -> bool:
        return False

    has_delete_permission = has_add_permission
