"""Inventories, senses and assignments."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers, viewsets
from rest_framework.exceptions import ValidationError
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from apps.accounts.access import require
from apps.accounts.ranks import Rank
from apps.annotation import decisions
from apps.annotation.models import SenseAssignment, Suggested, Verdict
from apps.api.plumbing import Conflict, WritesNeedToken, parameters
from apps.lexicon.grammar.headwords import CLITICS, spelling
from apps.lexicon.models import Lemma
from apps.senses import services
from apps.senses.models import Inventory, Pattern, Sense, Slot


def key_field(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=2**63 - 1, **options)


class InventorySerializer(serializers.ModelSerializer):
    class Meta:
        model = Inventory
        fields = ["slug", "name", "public", "by_model", "licence", "credit"]


class InventoryViewSet(viewsets.ReadOnlyModelViewSet):
    serializer_class = InventorySerializer
    queryset = Inventory.objects.none()
    lookup_field = "slug"

    def get_queryset(self) -> QuerySet[Inventory]:
        return Inventory.objects.visible_to(self.request.user)


class CuratedSlotSerializer(serializers.ModelSerializer):
    class Meta:
        model = Slot
        fields = ["role", "status", "forms"]


class SensePatternSlotSerializer(serializers.Serializer):
    role = serializers.CharField()
    forms = serializers.ListField(child=serializers.CharField())
    status = serializers.CharField()
    types = serializers.ListField(child=serializers.CharField())
    fillers = serializers.ListField(child=serializers.CharField())


class SensePatternSerializer(serializers.ModelSerializer):
    slots = SensePatternSlotSerializer(many=True, source="record.slots")
    reciprocity = serializers.ListField(child=serializers.CharField(), source="record.reciprocity")
    passive = serializers.ListField(child=serializers.CharField(), source="record.passive")

    class Meta:
        model = Pattern
        fields = ["slots", "control", "reciprocity", "passive", "printed"]


class SenseSerializer(serializers.ModelSerializer):
    inventory = serializers.CharField(source="entry.inventory.slug")
    lemma = serializers.CharField(source="entry.word")
    headword = serializers.CharField(source="entry.headword")
    homograph = serializers.IntegerField(source="entry.homograph")
    source_id = serializers.CharField(source="public_id")
    examples = serializers.ListField(child=serializers.CharField(), source="example_list")
    author = serializers.StringRelatedField(allow_null=True)  # type: ignore[var-annotated]
    aspect_partner = serializers.CharField(source="entry.aspect_partner")
    slots = CuratedSlotSerializer(many=True, help_text="Those of all its patterns.")
    patterns = SensePatternSerializer(many=True)

    class Meta:
        model = Sense
        fields = [
            "id", "source_id", "inventory", "lemma", "headword", "homograph", "number", "parent",
            "labels", "gloss", "examples", "slots", "author", "proposed", "retired", "merged_into",
            "patterns", "aspect_partner",
        ]  # fmt: skip


class SenseFilters(serializers.Serializer):
    lemma = serializers.CharField(required=False, help_text="A headword.")
    inventory = serializers.CharField(required=False, help_text="Its slug.")


class ProposalSerializer(serializers.Serializer):
    inventory = serializers.CharField(help_text="Its slug.")
    lemma = key_field(help_text="Its id.")
    gloss = serializers.CharField(max_length=services.GLOSS_LENGTH)
    clitic = serializers.ChoiceField(["", *CLITICS], default="")


@extend_schema_view(list=extend_schema(parameters=[SenseFilters]))
class SenseViewSet(viewsets.ReadOnlyModelViewSet):
    serializer_class = SenseSerializer
    queryset = Sense.objects.none()

    def get_queryset(self) -> QuerySet[Sense]:
        filters, senses = (
            parameters(SenseFilters, self.request),
            Sense.objects.visible_to(self.request.user),
        )
        if "lemma" in filters:
            senses = senses.filter(entry__word=spelling(filters["lemma"]))
        if "inventory" in filters:
            senses = senses.filter(entry__inventory__slug=filters["inventory"])
        return senses.select_related("entry__inventory", "author").prefetch_related(
            "patterns__slots"
        )

    @extend_schema(request=ProposalSerializer, responses={201: SenseSerializer})
    def create(self, request: Request) -> Response:
        """Propose a sense."""
        user, given = require(request.user, Rank.ANNOTATOR), ProposalSerializer(data=request.data)
        given.is_valid(raise_exception=True)
        values = given.validated_data
        inventory, lemma = (
            get_object_or_404(Inventory, slug=values["inventory"]),
            get_object_or_404(Lemma, pk=values["lemma"]),
        )
        return Response(
            SenseSerializer(
                services.propose(user, inventory, lemma, values["gloss"], values["clitic"])
            ).data,
            201,
        )


class AssignmentSerializer(serializers.ModelSerializer):
    occurrence = serializers.CharField(source="item.key")
    inventory = serializers.CharField(source="item.inventory.slug")
    lemma = serializers.CharField(source="item.lemma.headword")
    user = serializers.StringRelatedField()  # type: ignore[var-annotated]

    class Meta:
        model = SenseAssignment
        fields = [
            "id",
            "occurrence",
            "inventory",
            "lemma",
            "user",
            "is_ruling",
            "verdict",
            "sense",
            "comment",
            "suggestion",
            "batch",
            "revision",
            "updated",
        ]


class AssignmentFilters(serializers.Serializer):
    occurrence = key_field(required=False, source="item__key")
    inventory = serializers.CharField(required=False, source="item__inventory__slug")
    lemma = serializers.CharField(required=False, source="item__lemma__headword")
    campaign = key_field(required=False, source="item__campaign")
    batch = key_field(required=False)
    user = serializers.CharField(required=False, source="user__username")


class DecisionSerializer(serializers.Serializer):
    occurrence = serializers.RegexField(r"^[0-9]{1,19}$")
    sense = key_field(required=False, allow_null=True)
    verdict = serializers.ChoiceField(
        Verdict.values,
        required=False,
        allow_blank=True,
        help_text="In place of a sense. An empty one withdraws the decision.",
    )
    inventory = serializers.CharField(required=False, help_text="Its slug; needed with a verdict.")
    revision = key_field(
        default=0, help_text="Of your earlier decision on this occurrence, if there is one."
    )
    comment = serializers.CharField(
        required=False, allow_blank=True, max_length=decisions.COMMENT_LENGTH
    )
    suggestion = serializers.ChoiceField(
        Suggested.values,
        allow_blank=True,
        default="",
        help_text="Whether an automatic suggestion was shown, or was taken as it stood.",
    )
    is_ruling = serializers.BooleanField(default=False, help_text="For curators.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs.get("sense") and attrs.get("verdict", Verdict.SENSE) == Verdict.SENSE:
            found = Inventory.objects.filter(entry__senses=attrs["sense"])
        elif not attrs.get("sense") and attrs.get("verdict", Verdict.SENSE) != Verdict.SENSE:
            found = Inventory.objects.filter(slug=attrs.get("inventory", ""))
        else:
            found = Inventory.objects.none()
        if not found or int(attrs["occurrence"]) >= 2**63:
            raise ValidationError(
                gettext("Give an occurrence, and either a sense or a verdict with an inventory.")
            )
        return attrs | {
            "inventory": found[0],
            "choice": str(attrs.get("sense") or attrs["verdict"]),
        }


@extend_schema_view(list=extend_schema(parameters=[AssignmentFilters]))
class AssignmentViewSet(viewsets.ReadOnlyModelViewSet):
    """People's decisions. Others' answers to a campaign's open items are not among them."""

    serializer_class = AssignmentSerializer
    queryset = SenseAssignment.objects.none()
    permission_classes = [IsAuthenticated, WritesNeedToken]

    def get_queryset(self) -> QuerySet[SenseAssignment]:
        visible = SenseAssignment.objects.visible_to(require(self.request.user, Rank.ANNOTATOR))
        return visible.filter(**parameters(AssignmentFilters, self.request)).select_related(
            "item__inventory", "item__lemma", "user"
        )

    @extend_schema(request=DecisionSerializer, responses={201: AssignmentSerializer, 204: None})
    def create(self, request: Request) -> Response:
        """Make, change or withdraw your decision. A stale revision gets 409, and changes nothing."""
        user, given = require(request.user, Rank.ANNOTATOR), DecisionSerializer(data=request.data)
        given.is_valid(raise_exception=True)
        values = given.validated_data
        decision = decisions.Decision(
            int(values["occurrence"]),
            values["choice"],
            values["revision"],
            values.get("comment"),
            values["suggestion"],
        )
        ((_, assignment, refusal),) = decisions.decide(
            user, values["inventory"], [decision], ruling=values["is_ruling"]
        )
        if refusal or not assignment:
            raise Conflict(gettext(refusal))
        return (
            Response(AssignmentSerializer(assignment).data, 201)
            if assignment.pk
            else Response(status=204)
        )
