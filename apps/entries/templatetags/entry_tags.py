"""How templates print an edited entry."""

import re
from collections.abc import Iterable
from typing import Any

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from apps.accounts.models import Visitor
from apps.entries.queries.examples import Line
from apps.entries.queries.words import headword_in, headword_of_content, is_readable
from apps.entries.records import EntryContent
from apps.lexicon.grammar.wording import Part
from apps.lexicon.models import Role
from apps.senses.formats.patterns import PatternRecord, SlotRecord
from apps.senses.formats.wording import in_words
from apps.senses.models import Slot
from apps.senses.semantic_types import TYPES

register = template.Library()
ASPECT_NAMES = {
    "perfective": _("perfective"),
    "imperfective": _("imperfective"),
    "biaspectual": _("biaspectual"),
}
KIND_NAMES = {"phrase": _("fixed phrase"), "light_verb": _("light verb")}
NAMES = {
    **ASPECT_NAMES,
    **KIND_NAMES,
    **TYPES,
    **dict(Slot.Status.choices),
    "V": _("verb"),
    "A": _("adjective"),
}


@register.filter
def named(code: str) -> str:
    """An aspect, a kind of phrase, a semantic type, a status or a part of speech."""
    return str(NAMES.get(code, code))


@register.filter
def all_named(codes: Iterable[str]) -> list[str]:
    return list(map(named, codes))


@register.filter
def and_a_blank(values: Iterable[str]) -> list[str]:
    return [*values, ""]


@register.filter
def slot_name(pattern: int, slot: int) -> str:
    """What the names of a slot's fields begin with."""
    return f"pattern-{pattern}-slot-{slot}"


@register.filter
def has_page(verb: str, reader: Visitor) -> bool:
    return is_readable(headword_in(verb, "V"), reader)


@register.filter
def worded(pattern: PatternRecord, content: EntryContent) -> list[Part]:
    return in_words(headword_of_content(content), pattern)


@register.filter
def worded_slots(pattern: PatternRecord, content: EntryContent) -> list[tuple[str, SlotRecord]]:
    """In the order of its words."""
    parts = worded(pattern, content)
    return [(part.text, pattern.slots[part.slot]) for part in parts if part.slot is not None]


@register.simple_tag
def site_roles() -> dict[str, Role]:
    return Role.objects.in_bulk(field_name="code")


@register.filter
def role_name(code: str, roles: dict[str, Role]) -> str:
    """A dictionary may have roles that the site lacks."""
    return roles.get(code, Role()).name or code


@register.filter
def item(mapping: dict[Any, Any], key: Any) -> Any:
    return mapping.get(key)


@register.filter
def with_word_marked(text: str, line: Line | None) -> SafeString:
    found = re.search(rf"\b{re.escape(line.word)}\b", text, re.IGNORECASE) if line else None
    if not found:
        return escape(text)
    return format_html("{}<b>{}</b>{}", text[: found.start()], found[0], text[found.end() :])
