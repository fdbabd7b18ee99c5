"""Collections and their definitions. Outside a collection's team, only a published glossary is seen."""

from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.exceptions import NotFound
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet

from apps.accounts.access import require
from apps.accounts.models import User
from apps.accounts.ranks import Rank
from apps.api.annotation import SenseSerializer, key_field
from apps.api.jobs import JobSerializer
from apps.api.plumbing import parameters
from apps.common.errors import UserError
from apps.imports.collections import start_corpus
from apps.jobs.models import Job
from apps.senses.models import Inventory
from apps.terminology import added_senses, reviewing, services
from apps.terminology.glossary import entries, glossary_terms
from apps.terminology.models import Candidate, Collection, Sentence, Text, Verdict


def checked(kind: type[serializers.Serializer], request: Request) -> tuple[User, dict[str, Any]]:
    """Who writes, and what."""
    user, given = require(request.user, Rank.ANNOTATOR), kind(data=request.data)
    given.is_valid(raise_exception=True)
    return user, dict(given.validated_data)


def team_collection(request: Request, pk: Any) -> Collection:
    return get_object_or_404(Collection.objects.reviewable_by(request.user), pk=pk)


def paged(
    view: GenericViewSet, rows: QuerySet[Any], kind: type[serializers.Serializer]
) -> Response:
    return view.get_paginated_response(kind(view.paginate_queryset(rows), many=True).data)


class CollectionSerializer(serializers.ModelSerializer):
    class Meta:
        model = Collection
        fields = ["id", "name", "description", "published"]


class TextsSerializer(serializers.Serializer):
    file = serializers.ListField(
        child=serializers.FileField(allow_empty_file=True),
        allow_empty=False,
        help_text="Texts, or zips of them.",
    )


class NewCollectionSerializer(TextsSerializer):
    name = serializers.CharField(max_length=100)
    method = serializers.ChoiceField(
        Collection.Method.values, default=Collection.Method.DEFAULT.value
    )


class UploadedSerializer(serializers.Serializer):
    collection = serializers.IntegerField()
    job = JobSerializer()
    warnings = serializers.ListField(child=serializers.CharField())


class TextSerializer(serializers.ModelSerializer):
    class Meta:
        model = Text
        fields = ["id", "name", "sentences"]


class TextSentenceSerializer(serializers.ModelSerializer):
    sentence = serializers.CharField(source="words")

    class Meta:
        model = Sentence
        fields = ["fingerprint", "text", "position", "sentence"]


class SearchFilters(serializers.Serializer):
    q = serializers.CharField(required=False, max_length=200)


class SentenceFilters(SearchFilters):
    text = key_field(required=False)


class GlossaryDefinitionSerializer(serializers.Serializer):
    definition = serializers.CharField(source="text")
    genus = serializers.CharField()
    source = serializers.CharField()  # type: ignore[assignment]
    sentence = serializers.CharField()
    candidate = serializers.IntegerField(allow_null=True)


class GlossaryEntrySerializer(serializers.Serializer):
    id = serializers.IntegerField()
    term = serializers.CharField()
    definitions = GlossaryDefinitionSerializer(many=True)
    synonyms = serializers.ListField(child=serializers.CharField())
    english = serializers.CharField()


class RemovalSerializer(serializers.Serializer):
    text = key_field()


class ShareSerializer(serializers.Serializer):
    share = serializers.BooleanField(
        default=False, help_text="Open the collection to every approved member, as a corpus is."
    )


class CollectionViewSet(viewsets.ReadOnlyModelViewSet):
    serializer_class = CollectionSerializer
    queryset = Collection.objects.none()

    def get_queryset(self) -> QuerySet[Collection]:
        return Collection.objects.visible_to(self.request.user)

    @extend_schema(request=NewCollectionSerializer, responses={202: UploadedSerializer})
    def create(self, request: Request) -> Response:
        user, given = checked(NewCollectionSerializer, request)
        warnings: list[UserError] = []
        collection = services.create_collection(
            user, given["name"], given["file"], given["method"], warnings.append
        )
        return _uploaded(collection, warnings)

    @extend_schema(responses=TextSerializer(many=True))
    @action(["GET"], detail=True)
    def texts(self, request: Request, pk: str) -> Response:
        return paged(self, team_collection(request, pk).texts.defer("content"), TextSerializer)

    @extend_schema(request=TextsSerializer, responses={202: UploadedSerializer})
    @texts.mapping.post
    def add_texts(self, request: Request, pk: str) -> Response:
        collection, (user, given) = team_collection(request, pk), checked(TextsSerializer, request)
        warnings: list[UserError] = []
        services.add_texts(user, collection, given["file"], warnings.append)
        return _uploaded(collection, warnings)

    @extend_schema(request=RemovalSerializer, responses={202: JobSerializer})
    @action(["POST"], detail=True)
    def remove(self, request: Request, pk: str) -> Response:
        """Remove a text. People's work on its terms and candidates stays."""
        collection = team_collection(request, pk)
        user, given = checked(RemovalSerializer, request)
        text = get_object_or_404(collection.texts.defer("content"), pk=given["text"])
        return _started(services.remove_text(user, text))

    @extend_schema(request=None, responses={202: JobSerializer})
    @action(["POST"], detail=True)
    def run(self, request: Request, pk: str) -> Response:
        """Rank again, learning from the verdicts."""
        user = require(request.user, Rank.ANNOTATOR)
        return _started(services.start_run(user, team_collection(request, pk)))

    @extend_schema(parameters=[SentenceFilters], responses=TextSentenceSerializer(many=True))
    @action(["GET"], detail=True)
    def sentences(self, request: Request, pk: str) -> Response:
        filters = parameters(SentenceFilters, request)
        found = team_collection(request, pk).sentences.containing(filters.pop("q", ""))
        return paged(self, found.filter(**filters), TextSentenceSerializer)

    @extend_schema(parameters=[SearchFilters], responses=GlossaryEntrySerializer(many=True))
    @action(["GET"], detail=True)
    def glossary(self, request: Request, pk: str) -> Response:
        terms = glossary_terms(self.get_object(), **parameters(SearchFilters, request))
        shown = entries(self.paginate_queryset(terms) or [])
        return self.get_paginated_response(GlossaryEntrySerializer(shown, many=True).data)

    @extend_schema(request=ShareSerializer, responses={202: JobSerializer})
    @action(["POST"], detail=True)
    def corpus(self, request: Request, pk: str) -> Response:
        """Make a corpus of its texts, for approved members."""
        collection, (user, given) = team_collection(request, pk), checked(ShareSerializer, request)
        return _started(start_corpus(user, collection, **given))


def _started(job: Job) -> Response:
    return Response(JobSerializer(job).data, status.HTTP_202_ACCEPTED)


def _uploaded(collection: Collection, warnings: list[UserError]) -> Response:
    messages = [warning.message(gettext) for warning in warnings]
    answer = {"collection": collection.pk, "job": collection.job, "warnings": messages}
    return Response(UploadedSerializer(answer).data, status.HTTP_202_ACCEPTED)


class ToSenseSerializer(serializers.Serializer):
    inventory = serializers.SlugRelatedField("slug", queryset=Inventory.objects.all())


class DefinitionSerializer(serializers.ModelSerializer):
    definition = serializers.SerializerMethodField()
    defines = serializers.IntegerField(
        source="defined_term.pk", allow_null=True, help_text="The term that it was accepted for."
    )

    class Meta:
        model = Candidate
        fields = [
            "id",
            "collection",
            "rank",
            "term",
            "genus",
            "definition",
            "source",
            "routes",
            "score",
            "verdict",
            "revision",
            "defines",
        ]

    def get_definition(self, candidate: Candidate) -> str:
        return candidate.definition or candidate.sentence


class DefinitionFilters(serializers.Serializer):
    collection = key_field(required=False)
    verdict = serializers.ChoiceField(Verdict.values, required=False)
    route = serializers.CharField(required=False, source="routes__contains")
    term = serializers.CharField(required=False, source="search_term__contains")

    def validate_term(self, term: str) -> str:
        return term.lower()


class ReviewSerializer(serializers.ModelSerializer):
    revision = key_field(help_text="The one that you saw.")

    class Meta:
        model = Candidate
        fields = ["revision", "verdict", "term", "genus", "definition"]


class MarkSerializer(serializers.ModelSerializer):
    collection = key_field()
    revision = key_field(
        default=0, help_text="That of the sentence's candidate for this term, if any."
    )

    class Meta:
        model = Candidate
        fields = ["collection", "fingerprint", "revision", "term", "genus", "definition"]
        validators: list[Any] = []  # the sentence may be a candidate already


@extend_schema_view(list=extend_schema(parameters=[DefinitionFilters]))
class DefinitionViewSet(viewsets.ReadOnlyModelViewSet):
    serializer_class = DefinitionSerializer
    queryset = Candidate.objects.none()

    def get_queryset(self) -> QuerySet[Candidate]:
        own = Q(collection__in=Collection.objects.reviewable_by(self.request.user))
        public = Candidate.objects.filter(collection__published=True).in_glossary()
        visible = Candidate.objects.filter(own | Q(pk__in=public)).select_related("defines__head")
        return visible.filter(**parameters(DefinitionFilters, self.request))

    @extend_schema(request=MarkSerializer)
    def create(self, request: Request) -> Response:
        """Mark any sentence of a collection as a definition."""
        user, given = checked(MarkSerializer, request)
        sentences = team_collection(request, given.pop("collection")).sentences
        if not (sentence := sentences.filter(fingerprint=given.pop("fingerprint")).first()):
            raise NotFound
        marked = reviewing.mark(user, sentence, **given)
        return Response(DefinitionSerializer(marked).data, status.HTTP_201_CREATED)

    @extend_schema(request=ReviewSerializer)
    @action(["POST"], detail=True)
    def review(self, request: Request, **kwargs: Any) -> Response:
        user, given = checked(ReviewSerializer, request)
        return Response(
            DefinitionSerializer(reviewing.review(user, self.get_object(), **given)).data
        )

    @extend_schema(request=ToSenseSerializer, responses=SenseSerializer)
    @action(["POST"], detail=True)
    def sense(self, request: Request, **kwargs: Any) -> Response:
        require(request.user, Rank.CURATOR)
        user, given = checked(ToSenseSerializer, request)
        sense = added_senses.add_candidate(user, self.get_object(), **given)
        return Response(SenseSerializer(sense).data)
