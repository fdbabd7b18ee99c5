"""Annotating by pattern: groups of like uses, a preview, batches of decisions and their undoing."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from apps.accounts.access import require
from apps.accounts.ranks import Rank
from apps.annotation import batches
from apps.annotation.decisions import MOST_AT_ONCE
from apps.annotation.models import Batch
from apps.annotation.queries.groups import Criteria, groups_of, matching
from apps.annotation.queries.previews import preview, within_reach
from apps.api.annotation import key_field
from apps.api.plumbing import WritesNeedToken, parameters, refuse_unknown
from apps.browse.scope import scope_of
from apps.lexicon.models import Lemma
from apps.senses.models import Inventory, Sense


class BatchSerializer(serializers.ModelSerializer):
    user = serializers.StringRelatedField()  # type: ignore[var-annotated]
    sense = serializers.IntegerField(source="sense_id")
    standing = serializers.IntegerField(help_text="Its decisions that are not changed or undone.")

    class Meta:
        model = Batch
        fields = ["id", "user", "time", "description", "sense", "standing"]


class WordFilters(serializers.Serializer):
    lemma = key_field(help_text="Its id.")
    inventory = serializers.CharField(help_text="Its slug.")
    corpus = serializers.CharField(required=False, help_text="Its slug.")


class PreviewFilters(WordFilters):
    pattern = serializers.CharField(default="", max_length=500, help_text="As a group has it.")
    form = serializers.CharField(default="", max_length=50, help_text="A basic form.")
    filler = serializers.CharField(default="", max_length=1000, help_text="Lemmas, with commas.")
    decided = serializers.BooleanField(default=False, help_text="List decided uses too.")


class FillerGroupSerializer(serializers.Serializer):
    form = serializers.CharField(source="criteria.form")
    filler = serializers.CharField(source="criteria.filler")
    uses = serializers.IntegerField()


class UseGroupSerializer(serializers.Serializer):
    pattern = serializers.CharField(source="criteria.pattern")
    text = serializers.CharField()
    uses = serializers.IntegerField()
    by_filler = FillerGroupSerializer(many=True)


class PreviewedSerializer(serializers.Serializer):
    occurrence = serializers.CharField(source="use.key")
    text = serializers.CharField(source="use.sentence.text")
    is_decided = serializers.BooleanField()
    revision = serializers.IntegerField(help_text="Of your own decision.")


class BatchPreviewSerializer(serializers.Serializer):
    count = serializers.IntegerField(help_text="Of all that match; up to 500 are listed.")
    results = PreviewedSerializer(many=True)


class ReplacedSerializer(serializers.Serializer):
    occurrence = key_field()
    revision = key_field(default=0, help_text="Of your own decision, if there is one.")


class OddOneSerializer(serializers.Serializer):
    occurrence = key_field()
    sense = key_field()


class NewBatchSerializer(serializers.Serializer):
    sense = key_field()
    occurrences = serializers.ListField(
        child=key_field(),
        max_length=MOST_AT_ONCE,
        default=list,
        help_text="Those that are decided by now are left out.",
    )
    replace = ReplacedSerializer(many=True, default=list, help_text="Decided uses to answer too.")
    odd_ones = OddOneSerializer(
        many=True, default=list, help_text="Those of the uses above that get another sense."
    )
    description = serializers.CharField(
        default="", allow_blank=True, max_length=Batch.DESCRIPTION_LENGTH
    )


class GivenSerializer(serializers.Serializer):
    batch = serializers.IntegerField(allow_null=True, help_text="Null if nothing changed.")
    uses = serializers.IntegerField()
    refusals = serializers.DictField(child=serializers.CharField(), help_text="By occurrence.")


class UndoneSerializer(serializers.Serializer):
    undone = serializers.IntegerField()


class BatchViewSet(viewsets.ReadOnlyModelViewSet):
    """Steps in which many uses got one sense. You see your own, and a curator everyone's."""

    serializer_class = BatchSerializer
    queryset = Batch.objects.none()
    permission_classes = [IsAuthenticated, WritesNeedToken]

    def get_queryset(self) -> QuerySet[Batch]:
        visible = Batch.objects.visible_to(require(self.request.user, Rank.ANNOTATOR))
        refuse_unknown(self.request, ())
        return visible.with_summary().select_related("user")

    @extend_schema(parameters=[WordFilters], responses=UseGroupSerializer(many=True))
    @action(detail=False, pagination_class=None)
    def groups(self, request: Request) -> Response:
        """A word's undecided uses by pattern and filler, the biggest group first."""
        user = require(request.user, Rank.ANNOTATOR)
        lemma, inventory = _word(parameters(WordFilters, request))
        scope = scope_of(request)
        found = groups_of(within_reach(scope, user, lemma, inventory), scope, lemma)
        return Response(UseGroupSerializer(found, many=True).data)

    @extend_schema(parameters=[PreviewFilters], responses=BatchPreviewSerializer)
    @action(detail=False)
    def preview(self, request: Request) -> Response:
        """The uses that match, to choose a batch's occurrences from."""
        user, given = require(request.user, Rank.ANNOTATOR), parameters(PreviewFilters, request)
        (lemma, inventory), scope = _word(given), scope_of(request)
        reach = within_reach(scope, user, lemma, inventory, with_decided=given["decided"])
        criteria = Criteria(given["pattern"], given["form"], given["filler"])
        uses = matching(reach, scope, lemma, criteria)
        found = {"count": uses.count(), "results": preview(uses, user, inventory)}
        return Response(BatchPreviewSerializer(found).data)

    @extend_schema(
        request=NewBatchSerializer, responses={201: GivenSerializer, 200: GivenSerializer}
    )
    def create(self, request: Request) -> Response:
        """Give up to 500 uses one sense. What can be saved is, and the rest is listed."""
        user, sent = require(request.user, Rank.ANNOTATOR), NewBatchSerializer(data=request.data)
        sent.is_valid(raise_exception=True)
        values = sent.validated_data
        sense = get_object_or_404(Sense, pk=values["sense"])
        replacing = {one["occurrence"]: one["revision"] for one in values["replace"]}
        odd_ones = {one["occurrence"]: one["sense"] for one in values["odd_ones"]}
        keys, description = values["occurrences"], values["description"]
        given = batches.give(user, sense, keys, replacing, description, odd_ones)
        answer = {
            "batch": given.batch.pk if given.batch else None,
            "uses": given.uses,
            "refusals": {key: gettext(cause) for key, cause in given.refusals.items()},
        }
        return Response(GivenSerializer(answer).data, 201 if given.batch else 200)

    @extend_schema(request=None, responses=UndoneSerializer)
    @action(detail=True, methods=["post"])
    def undo(self, request: Request, pk: str) -> Response:
        """Put back what its uses had before, but for those decided anew since."""
        user = require(request.user, Rank.ANNOTATOR)
        return Response({"undone": batches.undo(user, self.get_object())})


def _word(given: dict[str, Any]) -> tuple[Lemma, Inventory]:
    lemma = get_object_or_404(Lemma, pk=given["lemma"])
    return lemma, get_object_or_404(Inventory, slug=given["inventory"])
