"""Edited entries: what readers see, the drafts, and the search over published patterns."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext
from drf_spectacular.utils import extend_schema, extend_schema_field, extend_schema_view
from rest_framework import serializers, viewsets
from rest_framework.decorators import action
from rest_framework.exceptions import NotAuthenticated, ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from apps.accounts.access import require
from apps.accounts.models import User, members
from apps.accounts.ranks import Rank
from apps.api.annotation import key_field
from apps.api.entry_content import (
    ContentSerializer,
    EditedPatternSerializer,
    PublishedContentSerializer,
    Strict,
    form_field,
)
from apps.api.plumbing import Numbered, parameters
from apps.entries import drafting, reviewing, services
from apps.entries.models import EditedEntry, EditedEntryQuerySet, EntryVersion, Remark
from apps.entries.queries import search
from apps.entries.queries.reading import Sources, published_content, with_sources
from apps.entries.queries.words import headword_in, is_known
from apps.entries.records import EntryContent
from apps.lexicon.grammar.headwords import clitic_of, lemma_of
from apps.lexicon.models import Lemma
from apps.senses.semantic_types import TYPES


class PublishedEntrySerializer(serializers.ModelSerializer):
    headword = serializers.CharField()
    part_of_speech = serializers.CharField(source="lemma.part_of_speech")
    revision = serializers.IntegerField(source="published.revision")
    content = serializers.SerializerMethodField()

    class Meta:
        model = EditedEntry
        fields = ["id", "headword", "part_of_speech", "revision", "content"]

    @extend_schema_field(PublishedContentSerializer)
    def get_content(self, entry: EditedEntry) -> Any:
        return PublishedContentSerializer(published_content(entry)).data


class EntryFilters(serializers.Serializer):
    headword = serializers.CharField(required=False, help_text="With its se or si.")
    part_of_speech = serializers.ChoiceField(Lemma.PartOfSpeech.values, required=False)


def _filtered(entries: EditedEntryQuerySet, filters: dict[str, Any]) -> EditedEntryQuerySet:
    if headword := filters.get("headword"):
        entries = entries.filter(
            lemma__headword__iexact=lemma_of(headword), clitic=clitic_of(headword)
        )
    if part_of_speech := filters.get("part_of_speech"):
        entries = entries.filter(lemma__part_of_speech=part_of_speech)
    return entries


@extend_schema_view(list=extend_schema(parameters=[EntryFilters]))
class EntryViewSet(viewsets.ReadOnlyModelViewSet):
    """Published entries, the same for everyone."""

    serializer_class = PublishedEntrySerializer
    queryset = EditedEntry.objects.none()

    def get_queryset(self) -> EditedEntryQuerySet:
        entries = with_sources(EditedEntry.objects.published())
        return _filtered(entries, parameters(EntryFilters, self.request))


class DraftSerializer(serializers.ModelSerializer):
    headword = serializers.CharField()
    part_of_speech = serializers.CharField(source="lemma.part_of_speech")
    assignee = serializers.StringRelatedField(allow_null=True)  # type: ignore[var-annotated]
    published_revision = serializers.IntegerField(source="published.revision", allow_null=True)
    content = ContentSerializer(source="draft")
    to_reword = serializers.SerializerMethodField(
        help_text="Texts that readers would not see, since they quote a private inventory."
    )

    class Meta:
        model = EditedEntry
        fields = [
            "id", "headword", "part_of_speech", "state", "assignee", "revision",
            "published_revision", "updated", "content", "to_reword",
        ]  # fmt: skip

    def get_to_reword(self, entry: EditedEntry) -> list[str]:
        return [hidden.text for hidden in Sources.of(entry).to_reword(entry.draft)]


class DraftFilters(EntryFilters):
    state = serializers.ChoiceField(EditedEntry.State.values, required=False)
    assignee = serializers.CharField(required=False, help_text="A username.")


class NewDraftSerializer(Strict):
    headword = serializers.CharField(help_text="With its se or si.")
    part_of_speech = serializers.ChoiceField(Lemma.PartOfSpeech.values, default="V")
    basis = serializers.CharField(
        default="", help_text="Whose senses to draft from: inventory:SLUG, run:ID or corpus."
    )
    content = ContentSerializer(required=False, help_text="Without it, the site drafts the entry.")


class SaveSerializer(Strict):
    revision = key_field(help_text="The one that you saw.")
    content = ContentSerializer()

    def to_internal_value(self, data: Any) -> Any:
        """What was read can be sent back whole."""
        if isinstance(data, dict):
            unwritten = {*DraftSerializer.Meta.fields} - {*self.fields}
            data = {name: value for name, value in data.items() if name not in unwritten}
        return super().to_internal_value(data)


class StepSerializer(Strict):
    step = serializers.ChoiceField(reviewing.STEPS)
    revision = key_field(help_text="The one that you saw.")
    members_sentences = serializers.BooleanField(
        default=False, help_text="In publishing, show readers the examples from members' corpora."
    )


class AssigneeSerializer(Strict):
    assignee = serializers.CharField(allow_null=True, help_text="A member's username.")


class RemarkSerializer(serializers.ModelSerializer):
    author = serializers.StringRelatedField()  # type: ignore[var-annotated]

    class Meta:
        model = Remark
        fields = ["id", "author", "time", "revision", "step", "text"]
        read_only_fields = ["revision", "step"]
        extra_kwargs = {"text": {"required": True, "allow_blank": False}}


class VersionSerializer(serializers.ModelSerializer):
    author = serializers.StringRelatedField()  # type: ignore[var-annotated]
    content = ContentSerializer()

    class Meta:
        model = EntryVersion
        fields = ["revision", "author", "time", "restored", "content"]


def _given(kind: type[serializers.BaseSerializer], request: Request) -> dict[str, Any]:
    given = kind(data=request.data)
    given.is_valid(raise_exception=True)
    return dict(given.validated_data)


def _content(values: dict[str, Any]) -> EntryContent:
    """The services put the headword in."""
    return EntryContent.read({"headword": "", "part_of_speech": "", **values})


@extend_schema_view(list=extend_schema(parameters=[DraftFilters]))
class DraftViewSet(viewsets.ReadOnlyModelViewSet):
    """Each entry's latest version. For members only."""

    serializer_class = DraftSerializer
    queryset = EditedEntry.objects.none()
    member: User

    def check_permissions(self, request: Request) -> None:
        if not request.user.is_authenticated:
            raise NotAuthenticated
        self.member = require(request.user, Rank.ANNOTATOR)
        super().check_permissions(request)

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, services.Invalid):  # a wrong value, and no conflict
            exc = ValidationError({"content": [exc.message(gettext)]})
        return super().handle_exception(exc)

    def get_queryset(self) -> EditedEntryQuerySet:
        filters = parameters(DraftFilters, self.request)
        entries = EditedEntry.objects.select_related("lemma", "assignee", "published")
        if "state" in filters:
            entries = entries.filter(state=filters["state"])
        if "assignee" in filters:
            entries = entries.filter(assignee__username=filters["assignee"])
        return _filtered(entries, filters)

    @extend_schema(request=NewDraftSerializer, responses={201: DraftSerializer})
    def create(self, request: Request) -> Response:
        """Begin an entry."""
        given = _given(NewDraftSerializer, request)
        headword = headword_in(given["headword"], given["part_of_speech"])
        if not is_known(headword):
            raise ValidationError({"headword": [gettext("No corpus or dictionary has this word.")]})
        sent = _content(given["content"]) if "content" in given else None
        content = sent or drafting.draft(headword, self.member, given["basis"])
        entry = services.begin(self.member, headword, content)
        return Response(DraftSerializer(entry).data, status=201)

    @extend_schema(request=SaveSerializer)
    def update(self, request: Request, **kwargs: Any) -> Response:
        """Save the whole content as a new version."""
        entry, given = self.get_object(), _given(SaveSerializer, request)
        services.save(self.member, entry, _content(given["content"]), given["revision"])
        return Response(DraftSerializer(entry).data)

    @extend_schema(request=StepSerializer)
    @action(["POST"], detail=True)
    def review(self, request: Request, **kwargs: Any) -> Response:
        """Send it for review or return it; a curator also publishes and withdraws."""
        entry, given = self.get_object(), _given(StepSerializer, request)
        reviewing.take(self.member, entry, **given)
        return Response(DraftSerializer(entry).data)

    @extend_schema(request=AssigneeSerializer)
    @action(["POST"], detail=True)
    def assign(self, request: Request, **kwargs: Any) -> Response:
        entry, name = self.get_object(), _given(AssigneeSerializer, request)["assignee"]
        assignee = get_object_or_404(members(), username=name) if name else None
        reviewing.assign(self.member, entry, assignee)
        return Response(DraftSerializer(entry).data)

    @extend_schema(methods=["GET"], responses=RemarkSerializer(many=True))
    @extend_schema(methods=["POST"], responses={201: RemarkSerializer})
    @action(["GET", "POST"], detail=True, serializer_class=RemarkSerializer)
    def comments(self, request: Request, **kwargs: Any) -> Response:
        entry = self.get_object()
        if request.method == "POST":
            remark = reviewing.comment(
                self.member, entry, _given(RemarkSerializer, request)["text"]
            )
            return Response(RemarkSerializer(remark).data, status=201)
        return self._listed(entry.remarks.select_related("author"))

    @extend_schema(responses=VersionSerializer(many=True))
    @action(["GET"], detail=True, serializer_class=VersionSerializer)
    def versions(self, request: Request, **kwargs: Any) -> Response:
        """To restore one, save its content."""
        return self._listed(self.get_object().versions.select_related("author"))

    def _listed(self, rows: Any) -> Response:
        page = self.paginate_queryset(rows)
        return self.get_paginated_response(self.get_serializer(page, many=True).data)


class EditedPatternFilters(EntryFilters):
    def get_fields(self) -> dict[str, serializers.Field]:
        fields = super().get_fields()
        for number in search.WISHES:
            fields[f"role{number}"] = serializers.CharField(required=False)
            fields[f"form{number}"] = form_field(required=False)
            fields[f"type{number}"] = serializers.ChoiceField(list(TYPES), required=False)
        return fields


class HitSerializer(serializers.Serializer):
    entry = serializers.IntegerField(source="entry.pk")
    headword = serializers.CharField(source="entry.headword")
    part_of_speech = serializers.CharField(source="entry.lemma.part_of_speech")
    sense = serializers.CharField(source="sense.id")
    number = serializers.CharField(source="sense.number")
    gloss = serializers.CharField(source="sense.gloss")
    pattern = EditedPatternSerializer()


class EditedPatternViewSet(viewsets.GenericViewSet):
    serializer_class = HitSerializer
    pagination_class = Numbered

    @extend_schema(parameters=[EditedPatternFilters])
    def list(self, request: Request) -> Response:
        """Published patterns that have a slot for each numbered role, form and semantic type."""
        filters = parameters(EditedPatternFilters, request)
        entries = _filtered(EditedEntry.objects.published(), filters)
        places: Any = search.find(search.wishes_in(filters), entries)
        hits = search.hits(self.paginate_queryset(places) or [])
        return self.get_paginated_response(HitSerializer(hits, many=True).data)
