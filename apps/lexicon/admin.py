from typing import Any

from django.contrib import admin
from django.db.models import Exists, OuterRef, QuerySet, Sum
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from apps.common.large_admin import ColumnFilter
from apps.corpora.models import Sentence
from apps.corpora.published_admin import CorpusFilter, PublishedAdmin
from apps.corpora.queries import published_documents
from apps.lexicon.grammar.headwords import search_key
from apps.lexicon.lemma_admin import SearchByLemma, WithinLemma
from apps.lexicon.models import ARGUMENTS, Argument, Lemma, Occurrence, Role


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


class DocumentFilter(ColumnFilter):
    """A document's page links to it. There are too many to list, so it offers only the chosen one."""

    title = _("document")
    parameter_name = "document"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[Any, str]]:
        chosen = self.value() or ""
        if not chosen.isdecimal():
            return []
        return [(one.pk, str(one) or chosen) for one in published_documents().filter(pk=chosen)]


@admin.register(Sentence)
class SentenceAdmin(SearchByLemma, PublishedAdmin):
    """Here and not in `corpora`, as the only index of a sentence's words is its occurrences."""

    list_display = ["id", "corpus", "source_id", "text"]
    list_filter = [CorpusFilter, DocumentFilter]
    fields = ["corpus", "document", "source_id", "text", "uses"]
    search_help_text = _("A whole headword, such as “pomagati”, or a sentence's id.")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Sentence], search_term: str
    ) -> tuple[QuerySet[Sentence], bool]:
        found, _has_duplicates = super().get_search_results(request, queryset, search_term)
        return found if found.exists() else queryset.filter(source_id=search_term.strip()), False

    def of_lemmas(self, rows: QuerySet[Sentence], lemmas: list[int]) -> QuerySet[Sentence]:
        return rows.filter(pk__in=Occurrence.objects.filter(lemma__in=lemmas).values("sentence"))

    def view_on_site(self, sentence: Sentence) -> str:
        return reverse("document", args=[sentence.document_id], query={"sentence": sentence.pk})

    @admin.display(description=_("uses"))
    def uses(self, sentence: Sentence) -> str:
        uses = Occurrence.objects.filter(sentence=sentence).select_related("lemma")
        links = [
            (reverse("admin:lexicon_occurrence_change", args=[use.pk]), use.lemma, use.roles)
            for use in uses.order_by("position")
        ]
        return format_html_join("", '<div><a href="{}">{}</a> {}</div>', links)


class RoleFilter(WithinLemma):
    title = _("role")
    parameter_name = "role"

    def options(self) -> list[tuple[Any, str]]:
        return list(Role.objects.values_list("code", "code"))

    def narrow(self, rows: QuerySet[Occurrence], choice: Any) -> QuerySet[Occurrence]:
        return rows.filter(Exists(Argument.objects.filter(occurrence=OuterRef("pk"), role=choice)))


class PropertyFilter(WithinLemma):
    title = _("property")
    parameter_name = "property"

    def options(self) -> list[tuple[Any, Any]]:
        return [
            ("se", "se"),
            ("si", "si"),
            ("negated", _("negated")),
            ("passive", _("passive")),
        ]

    def narrow(self, rows: QuerySet[Occurrence], choice: Any) -> QuerySet[Occurrence]:
        return rows.filter(**{choice: True})


@admin.register(Occurrence)
class OccurrenceAdmin(SearchByLemma, PublishedAdmin):
    """It leaves out the corpus's sense label, which is an answer to a blind campaign's question."""

    list_display = ["id", "corpus", "lemma", "argument_list", "text"]
    list_filter = [CorpusFilter, RoleFilter, PropertyFilter]
    fields = [
        "corpus", "sentence", "lemma", "token", "argument_table",
        "se", "si", "negated", "passive", "subject",
    ]  # fmt: skip

    def get_queryset(self, request: HttpRequest) -> QuerySet[Occurrence]:
        return super().get_queryset(request).prefetch_related(ARGUMENTS, "lemma", "sentence")

    def view_on_site(self, use: Occurrence) -> str:
        return use.get_absolute_url()

    @admin.display(description=_("sentence"))
    def text(self, use: Occurrence) -> str:
        return use.sentence.text

    @admin.display(description=_("Word"))
    def token(self, use: Occurrence) -> str:
        return f"{use.sentence.plain.forms[use.position]} ({use.position + 1})"

    @admin.display(description=_("arguments"))
    def argument_list(self, use: Occurrence) -> str:
        return ", ".join(f"{one.role_id}:{one.form} {one.filler}" for one in use.arguments)

    @admin.display(description=_("arguments"))
    def argument_table(self, use: Occurrence) -> str:
        forms = use.sentence.plain.forms
        rows = [(argument, forms[argument.head]) for argument in use.arguments]
        return render_to_string("admin/arguments.html", {"rows": rows})
