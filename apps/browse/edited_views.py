"""Published entries among the public pages: on a word's page, and in the searches."""

from typing import Any
from urllib.parse import urlencode

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from apps.accounts.models import Visitor, is_member
from apps.browse.forms_in_words import describe_form
from apps.browse.scope import scope_of
from apps.entries.queries import search
from apps.entries.queries.examples import lines_of_examples
from apps.entries.queries.reading import published_content, with_sources
from apps.entries.queries.search import WISHES, SlotWish
from apps.entries.queries.words import entries_of
from apps.lexicon.grammar.known_forms import KNOWN_FORMS, PREPOSITIONS
from apps.lexicon.grammar.wording import Headword
from apps.lexicon.models import Lemma, Role
from apps.lexicon.queries.scope import Scope
from apps.senses.semantic_types import TYPES

ON_PAGE = 50
BESIDE_CORPUS = 5  # hits that a search of the corpus shows
ANY = ("", "–")


def edited_entry(headword: Headword, scope: Scope, reader: Visitor) -> dict[str, Any]:
    """What `entries/parts/published.html` and `write_button.html` show."""
    entry = with_sources(entries_of(headword, reader)).first()
    context: dict[str, Any] = {"edited": entry}
    if is_member(reader) and headword.part_of_speech in Lemma.PartOfSpeech:
        word = urlencode({"word": headword, "part_of_speech": headword.part_of_speech})
        context["writing"] = (
            entry.get_absolute_url() if entry else f"{reverse('begin-entry')}?{word}"
        )
    if entry and (content := published_content(entry)):
        context |= {"published": content, "published_lines": lines_of_examples(scope, content)}
    return context


class SlotsForm(forms.Form):
    def __init__(self, data: Any) -> None:
        super().__init__(data, label_suffix="")
        roles = [(role.code, f"{role.code} {role.name}") for role in Role.objects.all()]
        known = [(form, f"{form} · {describe_form(form)}") for form in KNOWN_FORMS]
        known += [(preposition, preposition) for preposition in PREPOSITIONS]
        for number in WISHES:
            self._add(f"role{number}", _("Role"), roles)
            self._add(f"form{number}", _("Form"), known)
            self._add(f"type{number}", _("Semantic type"), list(TYPES.items()))

    def _add(self, name: str, label: Any, choices: list[Any]) -> None:
        self.fields[name] = forms.ChoiceField(label=label, choices=[ANY, *choices], required=False)

    @property
    def rows(self) -> list[list[forms.BoundField]]:
        return [[self[f"{name}{number}"] for name in ("role", "form", "type")] for number in WISHES]


def edited_search(request: HttpRequest) -> HttpResponse:
    form = SlotsForm(request.GET)
    context: dict[str, Any] = {"scope": scope_of(request), "form": form}
    if form.is_valid():
        places = search.find(search.wishes_in(form.cleaned_data))
        page = Paginator(places, ON_PAGE).get_page(request.GET.get("page"))
        context |= {"page": page, "hits": list(search.hits(list(page)))}
    return render(request, "entries/search.html", context)


def edited_hits(wishes: list[SlotWish]) -> dict[str, Any]:
    """The first few, for `entries/parts/hits.html`."""
    if not 0 < len(wishes) <= len(WISHES):
        return {}
    places = search.find(wishes)
    query: dict[str, str] = {}
    for number, wish in enumerate(wishes, 1):
        query |= {f"role{number}": wish.role, f"form{number}": wish.form}
    return {
        "edited_hits": list(search.hits(places[:BESIDE_CORPUS])),
        "edited_count": len(places),
        "edited_search": f"{reverse('edited-patterns')}?{urlencode(query)}",
    }
