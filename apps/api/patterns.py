"""Patterns, and the tables of arguments and of patterns."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.http import Http404
from django.http.response import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from apps.api.lexicon import Scoped, ScopeFilters
from apps.api.plumbing import Numbered, parameters
from apps.browse.notation import read_forms
from apps.browse.scope import scope_of
from apps.common.downloads import attachment
from apps.exports.selections import Selection
from apps.exports.tables import TABLES
from apps.lexicon.grammar.patterns import Pattern
from apps.lexicon.models import Lemma
from apps.lexicon.queries.lookup import Typed
from apps.lexicon.queries.patterns import patterns_of
from apps.lexicon.queries.takers import named_patterns, takers
from apps.lexicon.queries.vocabulary import Word, headword_list


class PatternFilters(ScopeFilters):
    lemma = serializers.CharField(required=False, help_text="`bati`, or the headword `bati se`.")
    forms = serializers.CharField(required=False, help_text="Among its complements: `3 da`.")
    joined = serializers.BooleanField(
        required=False,
        help_text="With `lemma`: alternatives and optional slots as entries join them.",
    )

    def validate_forms(self, text: str) -> tuple[str, ...]:
        return read_forms(text)


class PatternSlotSerializer(serializers.Serializer):
    role = serializers.CharField()
    forms = serializers.DictField(child=serializers.IntegerField(), help_text="Basic ones.")
    uses = serializers.IntegerField()
    subject = serializers.BooleanField(source="is_subject")
    optional = serializers.BooleanField(source="is_optional")
    animacy = serializers.ChoiceField(["person", "thing", "either"], source="kind")


class PatternSerializer(serializers.Serializer):
    headword = serializers.CharField()
    part_of_speech = serializers.CharField(source="headword.part_of_speech")
    forms = serializers.SerializerMethodField()
    pattern = serializers.CharField(source="text")
    name = serializers.CharField(help_text="For `occurrences/?pattern=`.")
    uses = serializers.IntegerField()
    slots = PatternSlotSerializer(many=True)

    def get_forms(self, pattern: Pattern) -> str:
        return " ".join(pattern.forms)


class PatternViewSet(Scoped):
    """A word's patterns, the commonest first; or those of all words that have some forms."""

    serializer_class = PatternSerializer
    pagination_class = Numbered

    @extend_schema(parameters=[PatternFilters])
    def list(self, request: Request) -> Response:
        filters = parameters(PatternFilters, request)
        words = self._words(filters.get("lemma"))
        if filters.get("joined"):
            if "lemma" not in filters or "forms" in filters:
                raise ValidationError({"joined": "Give `lemma`, and no `forms`."})
            page = self.paginate_queryset(list(self._joined(words)))
        else:
            found = takers(self.scope, filters.get("forms", ()), exactly=False)
            keys = {word.key for word in words}
            rows = [(t.word.key, own) for t in found if t.word.key in keys for own in t.patterns]
            page = named_patterns(self.scope, tuple(self.paginate_queryset(rows) or []))
        return self.get_paginated_response(self.get_serializer(page, many=True).data)

    def _words(self, text: str | None) -> Sequence[Word]:
        known = headword_list(self.scope)
        if text is None:
            return known.words
        typed = Typed.read(text)
        return [word for word in known.named(typed.word) if typed.clitic in ("", word.clitic)]

    def _joined(self, words: Sequence[Word]) -> Iterator[Pattern]:
        for word in words:
            yield from patterns_of(self.scope, Lemma.objects.get(pk=word.id), word.clitic)


class TableFilters(serializers.Serializer):
    corpus = serializers.CharField(required=False, help_text="By default, those that count.")


class TableView(APIView):
    """What `valency export_table` writes."""

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        return super().perform_content_negotiation(request, force=True)

    @extend_schema(
        parameters=[OpenApiParameter("kind", str, "path", enum=list(TABLES)), TableFilters],
        responses={(200, "text/tab-separated-values"): OpenApiTypes.STR},
    )
    def get(self, request: Request, kind: str) -> HttpResponseBase:
        if kind not in TABLES:
            raise Http404
        parameters(TableFilters, request)
        selection = Selection.of(request.user, kind, scope_of(request._request).corpora, "")
        return attachment(request._request, f"{kind}.tsv", selection.text)
