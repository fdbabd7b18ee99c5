"""A collection's terms, which only its team sees."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from apps.accounts.access import require
from apps.accounts.ranks import Rank
from apps.api.annotation import SenseSerializer, key_field
from apps.api.plumbing import parameters
from apps.api.terminology import (
    DefinitionSerializer,
    ToSenseSerializer,
    checked,
    paged,
    team_collection,
)
from apps.terminology import added_senses, glossary, merging, reviewing, term_work
from apps.terminology.models import Candidate, Term, TermChange, TermVerdict, Use

WORK = ["term", "verdict", "definition", "chosen", "synonyms", "english"]


class TermWorkSerializer(serializers.ModelSerializer):
    term = serializers.CharField(source="form")
    synonyms = serializers.ListField(child=serializers.CharField(), source="synonym_list")


class TermSerializer(TermWorkSerializer):
    frequency = serializers.IntegerField(
        source="use_count", help_text="With its merged terms' uses."
    )

    class Meta:
        model = Term
        fields = [
            "id",
            "collection",
            "rank",
            "lemmas",
            "frequency",
            "score",
            *WORK,
            "merged_into",
            "revision",
        ]


class TermChangeSerializer(TermWorkSerializer):
    reviewer = serializers.CharField(source="reviewer.username")

    class Meta:
        model = TermChange
        fields = ["created", "reviewer", "action", "other", *WORK]


class TermUseSerializer(serializers.ModelSerializer):
    sentence = serializers.CharField(source="sentence.words")
    fingerprint = serializers.CharField(source="sentence.fingerprint")
    text = serializers.IntegerField(source="sentence.text_id")

    class Meta:
        model = Use
        fields = ["sentence", "start", "end", "variant", "fingerprint", "text"]


class VariantSerializer(serializers.Serializer):
    variant = serializers.CharField()
    uses = serializers.IntegerField()


class TermFilters(serializers.Serializer):
    collection = key_field(required=False)
    q = serializers.CharField(required=False)
    verdict = serializers.ChoiceField(TermVerdict.values, required=False)
    defined = serializers.BooleanField(required=False)
    merged_into = key_field(required=False, help_text="Merged terms are listed only with this.")


class UseFilters(serializers.Serializer):
    variant = serializers.CharField(required=False)


class TermEditsSerializer(serializers.Serializer):
    term = serializers.CharField(source="form", required=False)
    verdict = serializers.ChoiceField(TermVerdict.values, required=False)
    definition = serializers.CharField(required=False, allow_blank=True)
    synonyms = serializers.ListField(child=serializers.CharField(allow_blank=True), required=False)
    english = serializers.CharField(required=False, allow_blank=True)

    def validate_synonyms(self, synonyms: list[str]) -> str:
        return "\n".join(synonyms)


class NewTermSerializer(TermEditsSerializer):
    collection = key_field()
    term = serializers.CharField(source="form")
    apart = serializers.BooleanField(
        default=False, help_text="Add it beside a term with other capitals or stress marks."
    )


class SeenSerializer(serializers.Serializer):
    revision = key_field(help_text="The one that you saw.")


class TermReviewSerializer(SeenSerializer, TermEditsSerializer):
    pass


class ChoiceSerializer(SeenSerializer):
    candidate = key_field()
    candidate_revision = key_field()


class TermMergeSerializer(SeenSerializer):
    into = key_field(help_text="The term that stays.")
    into_revision = key_field()
    as_synonym = serializers.BooleanField(default=False)


@extend_schema_view(list=extend_schema(parameters=[TermFilters]))
class TermViewSet(viewsets.ReadOnlyModelViewSet):
    serializer_class = TermSerializer
    queryset = Term.objects.none()

    def get_queryset(self) -> QuerySet[Term]:
        terms = Term.objects.visible_to(self.request.user)
        if self.action != "list":
            return terms.with_uses()
        filters = parameters(TermFilters, self.request)
        if "collection" in filters:
            terms = terms.filter(collection=filters.pop("collection"))
        terms = terms.filter(merged_into=filters.pop("merged_into", None))
        return glossary.TermFilter(**filters).apply(terms)

    def _answer(self, term: Term, code: int = status.HTTP_200_OK) -> Response:
        return Response(TermSerializer(self.get_queryset().get(pk=term.pk)).data, code)

    @extend_schema(request=NewTermSerializer)
    def create(self, request: Request) -> Response:
        """Add a term that was missed. It is accepted, unless `verdict` says otherwise."""
        user, given = checked(NewTermSerializer, request)
        collection = team_collection(request, given.pop("collection"))
        return self._answer(term_work.add_term(user, collection, **given), status.HTTP_201_CREATED)

    @extend_schema(request=TermReviewSerializer)
    @action(["POST"], detail=True)
    def review(self, request: Request, **kwargs: Any) -> Response:
        """Accept, reject or rename it, or give it a definition, synonyms or an English equivalent."""
        user, given = checked(TermReviewSerializer, request)
        return self._answer(term_work.change_term(user, self.get_object(), **given))

    @extend_schema(request=ChoiceSerializer)
    @action(["POST"], detail=True)
    def choose(self, request: Request, **kwargs: Any) -> Response:
        """Make a candidate its definition."""
        term, (user, given) = self.get_object(), checked(ChoiceSerializer, request)
        candidate = get_object_or_404(
            Candidate, pk=given["candidate"], collection=term.collection_id
        )
        return self._answer(
            reviewing.choose(user, term, given["revision"], candidate, given["candidate_revision"])
        )

    @extend_schema(request=TermMergeSerializer)
    @action(["POST"], detail=True)
    def merge(self, request: Request, **kwargs: Any) -> Response:
        """Answers with the term that stays."""
        user, given = checked(TermMergeSerializer, request)
        given["into"] = get_object_or_404(self.get_queryset(), pk=given["into"])
        return self._answer(merging.merge(user, self.get_object(), **given))

    @extend_schema(request=SeenSerializer)
    @action(["POST"], detail=True)
    def unmerge(self, request: Request, **kwargs: Any) -> Response:
        user, given = checked(SeenSerializer, request)
        return self._answer(merging.unmerge(user, self.get_object(), **given))

    @extend_schema(request=ToSenseSerializer, responses=SenseSerializer(many=True))
    @action(["POST"], detail=True, pagination_class=None)
    def sense(self, request: Request, **kwargs: Any) -> Response:
        require(request.user, Rank.CURATOR)
        user, given = checked(ToSenseSerializer, request)
        senses = added_senses.add_term(user, self.get_object(), **given)
        return Response(SenseSerializer(senses, many=True).data)

    @extend_schema(parameters=[UseFilters], responses=TermUseSerializer(many=True))
    @action(["GET"], detail=True)
    def uses(self, request: Request, **kwargs: Any) -> Response:
        uses = glossary.uses_of(self.get_object(), **parameters(UseFilters, request))
        return paged(self, uses.select_related("sentence"), TermUseSerializer)

    @extend_schema(responses=VariantSerializer(many=True))
    @action(["GET"], detail=True, pagination_class=None)
    def variants(self, request: Request, **kwargs: Any) -> Response:
        found = glossary.variants_of(self.get_object())
        return Response([{"variant": variant, "uses": uses} for variant, uses in found])

    @extend_schema(responses=DefinitionSerializer(many=True))
    @action(["GET"], detail=True)
    def candidates(self, request: Request, **kwargs: Any) -> Response:
        found = glossary.candidates_of(self.get_object()).select_related("defines__head")
        return paged(self, found, DefinitionSerializer)

    @extend_schema(responses=TermChangeSerializer(many=True))
    @action(["GET"], detail=True)
    def history(self, request: Request, **kwargs: Any) -> Response:
        return paged(self, self.get_object().changes.shown(), TermChangeSerializer)
