"""Corpora, lemmas, frames, occurrences and search."""

from collections import defaultdict
from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.http import Http404
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_field
from rest_framework import serializers, viewsets
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from apps.annotation.queries.search import Search
from apps.annotation.queries.uses import accepted_senses
from apps.api.plumbing import Numbered, parameters, refuse_unknown
from apps.browse.notation import read_frame
from apps.browse.scope import scope_of
from apps.browse.searching import HEADWORD_CLITICS, MOST_WISHES, SearchForm
from apps.corpora.citing import author_of
from apps.corpora.models import Corpus, Document
from apps.corpora.tagset import ASPECTS
from apps.lexicon.models import FrameCount, Lemma, Occurrence, Role
from apps.lexicon.queries.frames import counts_of_variants, lemma_variants, stored_frame_counts
from apps.lexicon.queries.lookup import matching
from apps.lexicon.queries.scope import Scope
from apps.lexicon.queries.search import Query
from apps.lexicon.queries.vocabulary import Word, headword_list, spelled, vocabulary


class ScopeFilters(serializers.Serializer):
    """For the schema, and to tell known filters from misspelt ones. `scope_of` reads them."""

    corpus = serializers.CharField(
        required=False, help_text="A corpus's slug or name. By default, those that count."
    )
    genre = serializers.CharField(required=False, help_text="Of the document.")
    year = serializers.CharField(required=False, help_text="Of the document: 2015 or 2010-2020.")
    document = serializers.CharField(required=False, help_text="A document's `id`.")


SEARCH_PARAMETERS = [
    OpenApiParameter("lemma", description="A headword."),
    OpenApiParameter(
        "exact",
        enum=Lemma.PartOfSpeech.values,
        description="`lemma` is just the entry with that spelling and this part of speech.",
    ),
    OpenApiParameter(
        "headword", enum=list(HEADWORD_CLITICS), description="The clitic of `lemma`'s headword."
    ),
    OpenApiParameter("pattern", description="A `name` from `patterns`, of the headword."),
    OpenApiParameter("basic", bool, description="The slots' forms are basic forms."),
    OpenApiParameter("frame", description="Exactly these roles, with se or si: `se ACT PAT`."),
    OpenApiParameter("aspect", enum=list(ASPECTS.values())),
    OpenApiParameter("clitic", enum=["se", "si", "none"]),
    *(OpenApiParameter(name, enum=["yes", "no"]) for name in ("negated", "passive")),
    OpenApiParameter("sense", int, description="The id of the accepted sense."),
    OpenApiParameter("gloss", description="Text in the accepted sense's gloss."),
    *(
        OpenApiParameter(
            f"{name}{number}",
            description=f"Slot {number}: {text}",
            enum=["1"] if name == "absent" else None,
        )
        for number in range(1, MOST_WISHES + 1)
        for name, text in {
            "role": "REC.",
            "form": "3, v+5, da.",
            "filler": "a lemma.",
            "absent": "1 if it must be absent.",
        }.items()
    ),
]


class Scoped(viewsets.GenericViewSet):
    lookup_value_regex = r"\d{1,19}"

    @cached_property
    def scope(self) -> Scope:
        return scope_of(self.request._request)

    @cached_property
    def search(self) -> Search | None:
        """None if it names a word that the lexicon lacks."""
        names = [parameter.name for parameter in SEARCH_PARAMETERS]
        refuse_unknown(self.request, [*names, *ScopeFilters().fields])
        form = SearchForm(self.request.query_params, self.scope, self.request.user)
        if form.has_error("lemma", "unknown") and len(form.errors) == 1:
            return None
        if form.errors:
            raise ValidationError(dict(form.errors))
        return form.search


class CorpusSerializer(serializers.ModelSerializer):
    sentences = serializers.IntegerField(source="version.sentences")
    tokens = serializers.IntegerField(source="version.tokens")
    labeller_f1 = serializers.FloatField(source="labeller_score", allow_null=True)
    automatic_layers = serializers.ListField(
        source="version.report.automatic_layers",
        child=serializers.ChoiceField(["tags", "trees"]),
        help_text="Those beside its roles that a site's parser gave it.",
    )
    counted = serializers.SerializerMethodField(help_text="Whether it counts when none is chosen.")

    class Meta:
        model = Corpus
        fields = [
            "slug",
            "name",
            "licence",
            "credit",
            "labels",
            "labeller_f1",
            "automatic_layers",
            "sentences",
            "tokens",
            "counted",
            "public",
        ]

    @cached_property
    def _counted(self) -> set[Corpus]:
        return set(Corpus.objects.visible_to(self.context["request"].user).counted())

    def get_counted(self, corpus: Corpus) -> bool:
        return corpus in self._counted


class CorpusViewSet(viewsets.ReadOnlyModelViewSet):
    queryset = Corpus.objects.none()
    serializer_class = CorpusSerializer
    lookup_field = "slug"

    def get_queryset(self) -> QuerySet[Corpus]:
        return Corpus.objects.visible_to(self.request.user).select_related("version")


class LemmaSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    headword = serializers.CharField()
    part_of_speech = serializers.ChoiceField(Lemma.PartOfSpeech.values)
    aspect = serializers.SerializerMethodField()
    uses = serializers.IntegerField(help_text="In a search, those that match.")
    uses_with_roles = serializers.IntegerField(source="framed")
    url = serializers.CharField()
    headwords = serializers.SerializerMethodField(help_text="With se or si: `igrati`, `igrati se`.")

    def get_headwords(self, word: Word) -> list[str]:
        known = headword_list(self.context["view"].scope)
        return [one.name for one in known.entry(word.headword, word.part_of_speech)]

    def get_aspect(self, word: Any) -> str:
        return ASPECTS.get(word.aspect, "")


class LemmaFilters(ScopeFilters):
    q = serializers.CharField(
        required=False, help_text="Part of a headword, with or without carons."
    )
    headword = serializers.CharField(required=False)
    part_of_speech = serializers.ChoiceField(Lemma.PartOfSpeech.values, required=False)
    order = serializers.ChoiceField(["alphabet", "frequency"], required=False)


class LemmaViewSet(Scoped):
    serializer_class = LemmaSerializer
    pagination_class = Numbered

    @extend_schema(parameters=[LemmaFilters])
    def list(self, request: Request) -> Response:
        filters = parameters(LemmaFilters, request)
        known = vocabulary(self.scope, filters.get("part_of_speech", ""))
        words = known.by_frequency if filters.get("order") == "frequency" else known.words
        if "headword" in filters:
            words = known.named(filters["headword"])
        if "q" in filters:
            words = matching(known, filters["q"], words) if words else []
        page = self.paginate_queryset(words)
        return self.get_paginated_response(self.get_serializer(page, many=True).data)

    @extend_schema(parameters=[OpenApiParameter("id", int, "path")])
    def retrieve(self, request: Request, pk: str) -> Response:
        if not (word := vocabulary(self.scope).by_id.get(int(pk))):
            raise Http404
        return Response(self.get_serializer(word).data)


class SearchViewSet(Scoped):
    """The words that have matching uses, the most frequent first. `occurrences` gives the uses."""

    serializer_class = LemmaSerializer
    pagination_class = Numbered

    @extend_schema(parameters=[*SEARCH_PARAMETERS, ScopeFilters])
    def list(self, request: Request) -> Response:
        page = self.paginate_queryset(self.search.words(by_lemma=True) if self.search else [])
        return self.get_paginated_response(self.get_serializer(page, many=True).data)


class VariantSerializer(serializers.Serializer):
    lemma = serializers.CharField(source="lemma.headword")
    part_of_speech = serializers.ChoiceField(
        Lemma.PartOfSpeech.values, source="lemma.part_of_speech"
    )
    corpus = serializers.SerializerMethodField()
    role_labels = serializers.SerializerMethodField()
    negated = serializers.BooleanField()
    passive = serializers.BooleanField()
    implied_subject = serializers.BooleanField()
    headword = serializers.SerializerMethodField(help_text="With its se or si, if it has one.")

    def get_headword(self, row: Any) -> str:
        return str(row.lemma.with_clitic(row.clitic))

    def get_corpus(self, row: Any) -> str:
        return str(self.context["view"].scope.by_version[row.version_id].slug)

    def get_role_labels(self, row: Any) -> str:
        return str(self.context["view"].scope.by_version[row.version_id].labels)


class SlotSerializer(serializers.Serializer):
    role = serializers.CharField()
    forms = serializers.DictField(child=serializers.IntegerField())


class FrameSerializer(VariantSerializer):
    frame = serializers.CharField()
    folded_frame = serializers.CharField()
    uses = serializers.IntegerField()
    slots = serializers.SerializerMethodField()

    @extend_schema_field(SlotSerializer(many=True))
    def get_slots(self, count: FrameCount) -> list[dict[str, Any]]:
        return [
            {"role": role, "forms": forms}
            for role, forms in zip(count.roles.split(), count.forms, strict=True)
        ]


class FrameFilters(ScopeFilters):
    lemma = serializers.CharField(required=False, help_text="A headword.")
    frame = serializers.CharField(required=False)

    def validate_frame(self, text: str) -> str:
        typed = read_frame(text, set(Role.objects.values_list("code", flat=True)))
        if typed.wishes:
            raise ValidationError("Give roles alone. `search` and `occurrences` take forms.")
        return typed.frame


class FrameViewSet(Scoped):
    """A row for each lemma, corpus, frame and variant. Add up `uses` by `frame` or `folded_frame`."""

    serializer_class = FrameSerializer
    queryset = FrameCount.objects.none()

    @extend_schema(parameters=[FrameFilters])
    def list(self, request: Request) -> Response:
        filters = parameters(FrameFilters, request)
        words = spelled(self.scope, filters.get("lemma", ""))
        query = Query(frame=filters.get("frame", ""), lemmas=tuple(word.id for word in words))
        if "lemma" in filters and not words:
            page = self.paginate_queryset(FrameCount.objects.none())
        elif self.scope.is_narrowed:
            self._paginator = Numbered()  # these counts are no rows, so a cursor has no id to hold
            variants = self.paginate_queryset(lemma_variants(self.scope, query))
            page = counts_of_variants(self.scope, variants or [])
        else:
            page = self.paginate_queryset(stored_frame_counts(self.scope, query))
        return self.get_paginated_response(self.get_serializer(page, many=True).data)


class ArgumentSerializer(serializers.Serializer):
    role = serializers.CharField()
    token = serializers.IntegerField(help_text="Of its head, from 1.")
    form = serializers.CharField(help_text="As it was met.")
    basic_form = serializers.CharField(help_text="As an active, affirmative clause would have it.")
    filler = serializers.CharField()


class DocumentSerializer(serializers.Serializer):
    id = serializers.CharField(help_text="For `?document=`. A new import of the corpus changes it.")
    source_id = serializers.CharField(help_text="Its id in the corpus's files.")
    title = serializers.CharField()
    date = serializers.CharField(help_text="As its file has it.")
    genre = serializers.CharField()
    author = serializers.SerializerMethodField()

    def get_author(self, document: Document) -> str:
        return author_of(document)


class AcceptedSerializer(serializers.Serializer):
    inventory = serializers.CharField()
    verdict = serializers.CharField()
    sense = serializers.IntegerField(allow_null=True)
    origin = serializers.CharField()


class OccurrenceSerializer(VariantSerializer):
    id = serializers.CharField(
        source="key", help_text="Stays the same when the corpus is imported again."
    )
    document = DocumentSerializer(source="sentence.document")
    sentence_id = serializers.CharField(source="sentence.source_id")
    sentence = serializers.CharField(source="sentence.text")
    tokens = serializers.ListField(child=serializers.CharField(), source="sentence.plain.forms")
    token = serializers.SerializerMethodField(help_text="Of the predicate, from 1.")
    frame = serializers.SerializerMethodField()
    arguments = serializers.SerializerMethodField()
    senses = serializers.SerializerMethodField(help_text="The accepted ones.")

    def get_token(self, use: Occurrence) -> int:
        return use.position + 1

    def get_frame(self, use: Occurrence) -> str:
        return use.variant.frame if use.roles else ""

    @extend_schema_field(ArgumentSerializer(many=True))
    def get_arguments(self, use: Occurrence) -> list[dict[str, Any]]:
        lemmas = use.sentence.plain.lemmas
        return [
            {
                "role": argument.role_id,
                "token": argument.head + 1,
                "form": argument.form,
                "basic_form": argument.basic_form,
                "filler": lemmas[argument.head] if argument.filler else "",
            }
            for argument in use.arguments
        ]

    @extend_schema_field(AcceptedSerializer(many=True))
    def get_senses(self, use: Occurrence) -> list[dict[str, Any]]:
        return [
            {
                "inventory": one.inventory.slug,
                "verdict": one.verdict,
                "sense": one.sense_id,
                "origin": one.origin,
            }
            for one in self.context["senses"][use.key]
        ]


class OccurrenceViewSet(Scoped):
    serializer_class = OccurrenceSerializer
    queryset = Occurrence.objects.none()

    @extend_schema(parameters=[*SEARCH_PARAMETERS, ScopeFilters])
    def list(self, request: Request) -> Response:
        uses: Any = self.search.uses() if self.search else Occurrence.objects.none()
        page = self.paginate_queryset(uses.to_show())
        return self.get_paginated_response(self._described(page or []))

    @extend_schema(parameters=[OpenApiParameter("id", str, "path", pattern=r"^\d{1,19}$")])
    def retrieve(self, request: Request, pk: str) -> Response:
        found = Occurrence.objects.published(self.scope.all).filter(key=int(pk)).to_show()[:1]
        if not found:
            raise Http404
        return Response(self._described(found)[0])

    def _described(self, uses: Any) -> Any:
        accepted = accepted_senses(self.request.user, [use.key for use in uses])
        senses = defaultdict(list)
        for one in accepted.select_related("inventory"):
            senses[one.key].append(one)
        return OccurrenceSerializer(uses, many=True, context={"view": self, "senses": senses}).data
