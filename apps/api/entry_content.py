"""What an edited entry says, as JSON."""

from typing import Any

from django.utils.translation import gettext
from rest_framework import serializers

from apps.api.annotation import key_field
from apps.common.errors import UserError
from apps.entries.records import ASPECTS, GROUP, PHRASE_KINDS
from apps.senses.formats.patterns import PASSIVES, STATUSES, check_form
from apps.senses.semantic_types import TYPES


class Strict(serializers.Serializer):
    """A misspelt field would otherwise be dropped, and what it held with it."""

    def to_internal_value(self, data: Any) -> Any:
        values = super().to_internal_value(data)
        if unknown := data.keys() - self.fields.keys():
            raise serializers.ValidationError(
                {name: ["No such field."] for name in sorted(unknown)}
            )
        return values


def _check_form(form: str) -> None:
    try:
        check_form(form)
    except UserError as error:
        raise serializers.ValidationError(error.message(gettext)) from error


def form_field(**options: Any) -> serializers.CharField:
    return serializers.CharField(validators=[_check_form], **options)


def _text(**options: Any) -> serializers.CharField:
    return serializers.CharField(required=False, allow_blank=True, **options)


def _list(child: serializers.Field, **options: Any) -> serializers.ListField:
    return serializers.ListField(child=child, required=False, **options)


class EditedSlotSerializer(Strict):
    role = _text()
    forms = _list(form_field())
    status = serializers.ChoiceField(STATUSES, required=False, allow_blank=True)
    types = _list(serializers.ChoiceField(list(TYPES)))
    fillers = _list(serializers.CharField())


class EditedPatternSerializer(Strict):
    slots = EditedSlotSerializer(many=True)
    control = _text(help_text="The role that is also the subject of the infinitive.")
    reciprocity = _list(serializers.CharField(), help_text="The roles that can act on each other.")
    passive = _list(serializers.ChoiceField(PASSIVES))


class UseKey(serializers.IntegerField):
    def to_representation(self, value: int) -> Any:
        return str(value)  # as everywhere: it is too large for JavaScript's numbers


class EntryExampleSerializer(Strict):
    text = serializers.CharField(default="", allow_blank=True)
    source = _text(help_text="The site writes it for a use.")  # type: ignore[assignment]
    use = UseKey(
        required=False,
        allow_null=True,
        min_value=0,
        max_value=2**63 - 1,
        help_text="An occurrence's id. With no text, the example is its whole sentence.",
    )
    shortened = serializers.BooleanField(read_only=True)


class PartSerializer(Strict):
    id = serializers.CharField(required=False, help_text="Leave it out of a new one.")
    labels = _text()
    gloss = _text()
    examples = EntryExampleSerializer(many=True, required=False)


class PublishedSenseSerializer(PartSerializer):
    number = serializers.CharField(read_only=True)
    subsense = serializers.BooleanField(required=False)
    patterns = EditedPatternSerializer(many=True, required=False)


class DraftSenseSerializer(PublishedSenseSerializer):
    linked_senses = _list(key_field(), help_text="The inventories' senses whose uses it has.")
    linked_groups = _list(serializers.RegexField(GROUP))


class EntryPhraseSerializer(PartSerializer):
    text = _text()
    kind = serializers.ChoiceField(PHRASE_KINDS, required=False)


class ContentSerializer(Strict):
    aspect = serializers.ChoiceField(ASPECTS, required=False, allow_blank=True)
    partners = _list(serializers.CharField())
    senses = DraftSenseSerializer(many=True)
    phrases = EntryPhraseSerializer(many=True, required=False)


class PublishedContentSerializer(ContentSerializer):
    senses = PublishedSenseSerializer(many=True)  # type: ignore[assignment]
    credits = _list(serializers.CharField())
