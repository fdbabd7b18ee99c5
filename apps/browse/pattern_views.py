"""Search by pattern: the words that take some forms."""

from typing import Any

from django.core.paginator import Paginator
from django.forms import BooleanField, CharField, Form, TextInput
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from apps.browse.edited_views import edited_hits
from apps.browse.forms_in_words import describe_form, offered_forms
from apps.browse.notation import read_forms
from apps.browse.scope import scope_of
from apps.entries.queries.search import SlotWish
from apps.lexicon.grammar.known_forms import PREPOSITIONS
from apps.lexicon.queries.takers import takers, with_patterns

ROWS_ON_PAGE = 30
EXAMPLES = ["3 da", "2", "na+4", "4 v+4", "pri", "inf"]


class PatternForm(Form):
    forms = CharField(
        label=_("Forms of the complements"),
        max_length=200,
        widget=TextInput({"list": "forms", "placeholder": "3 da", "autocapitalize": "off"}),
    )
    exactly = BooleanField(label=_("and no others"), required=False)

    def clean_forms(self) -> tuple[str, ...]:
        return read_forms(self.cleaned_data["forms"])


def pattern_search(request: HttpRequest) -> HttpResponse:
    scope = scope_of(request)
    form = PatternForm(request.GET if request.GET.get("forms") else None, label_suffix="")
    context: dict[str, Any] = {
        "scope": scope,
        "form": form,
        "offered_forms": offered_forms(scope),
        "examples": EXAMPLES,
    }
    if form.is_valid():
        wanted = form.cleaned_data["forms"]
        found = takers(scope, wanted, exactly=form.cleaned_data["exactly"])
        page = Paginator(found, ROWS_ON_PAGE).get_page(request.GET.get("page"))
        named = [describe_form(one) if one not in PREPOSITIONS else one for one in wanted]
        context |= {"page": page, "rows": with_patterns(scope, list(page)), "named": named}
        context |= edited_hits([SlotWish(form=one) for one in wanted])
    return render(request, "browse/pattern_search.html", context)
