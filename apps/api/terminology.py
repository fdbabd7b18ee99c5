"""Terms and definitions. Outside a collection's team, only a published glossary is seen."""

from typing import Any

from django.db.models import Q, QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from apps.accounts.access import require
from apps.accounts.ranks import Rank
from apps.api.annotation import key_field
from apps.api.plumbing import parameters
from apps.terminology import reviewing
from apps.terminology.models import Candidate, Collection, Term, Verdict


class CollectionSerializer(serializers.ModelSerializer):
    class Meta:
        model = Collection
        fields = ["id", "name", "description", "published"]


class CollectionViewSet(viewsets.ReadOnlyModelViewSet):
    serializer_class = CollectionSerializer
    queryset = Collection.objects.none()

    def get_queryset(self) -> QuerySet[Collection]:
        return Collection.objects.visible_to(self.request.user)


class TermSerializer(serializers.ModelSerializer):
    term = serializers.CharField(source="form")

    class Meta:
        model = Term
        fields = ["id", "collection", "rank", "term", "lemmas", "frequency", "score"]


class TermFilters(serializers.Serializer):
    collection = key_field(required=False)
    q = serializers.CharField(required=False, source="form__contains")


@extend_schema_view(list=extend_schema(parameters=[TermFilters]))
class TermViewSet(viewsets.ReadOnlyModelViewSet):
    serializer_class = TermSerializer
    queryset = Term.objects.none()

    def get_queryset(self) -> QuerySet[Term]:
        own = Term.objects.filter(
            collection__in=Collection.objects.reviewable_by(self.request.user)
        )
        return own.filter(**parameters(TermFilters, self.request))


class DefinitionSerializer(serializers.ModelSerializer):
    definition = serializers.SerializerMethodField()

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


@extend_schema_view(list=extend_schema(parameters=[DefinitionFilters]))
class DefinitionViewSet(viewsets.ReadOnlyModelViewSet):
    serializer_class = DefinitionSerializer
    queryset = Candidate.objects.none()

    def get_queryset(self) -> QuerySet[Candidate]:
        own = Q(collection__in=Collection.objects.reviewable_by(self.request.user))
        visible = Candidate.objects.filter(
            own | Q(collection__published=True, verdict=Verdict.ACCEPTED)
        )
        return visible.filter(**parameters(DefinitionFilters, self.request))

    @extend_schema(request=ReviewSerializer)
    @action(["POST"], detail=True)
    def review(self, request: Request, **kwargs: Any) -> Response:
        user, given = require(request.user, Rank.ANNOTATOR), ReviewSerializer(data=request.data)
        given.is_valid(raise_exception=True)
        return Response(
            DefinitionSerializer(
                reviewing.review(user, self.get_object(), **given.validated_data)
            ).data
        )
