"""The page of a word that no corpus has."""

from itertools import groupby

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from apps.browse.edited_views import edited_entry
from apps.browse.scope import scope_of
from apps.entries.queries.listed_words import listed_words
from apps.lexicon.grammar.headwords import spelling
from apps.lexicon.grammar.wording import Headword
from apps.lexicon.queries.scope import Scope
from apps.senses.formats.records import OTHER_PART
from apps.senses.headwords import senses_of
from apps.senses.models import Entry


def dictionary_page(request: HttpRequest, scope: Scope, headword: Headword) -> HttpResponse | None:
    """None if it has no published entry, and the reader's dictionaries do not have it."""
    found = senses_of(request.user, headword.lemma, ["", headword.part_of_speech])
    if headword.part_of_speech == "V":  # any other word is whole, with its se
        found = found.filter(entry__clitic=headword.clitic)
    senses = list(found.prefetch_related("patterns__slots"))
    edited = edited_entry(headword, scope, request.user)
    if not senses and "published" not in edited:
        return None
    parts = {sense.entry.part_of_speech for sense in senses} or {headword.part_of_speech}
    family = listed_words(scope, request.user).entry(headword.lemma, headword.part_of_speech)
    context = {
        "scope": scope,
        "headword": headword,
        "name": str(headword),
        "grammar": Entry.PARTS_OF_SPEECH.get(max(parts - {OTHER_PART}, default="")),
        "relatives": [word for word in family if word.clitic != headword.clitic],
        "inventories": [
            (inventory, list(own))
            for inventory, own in groupby(senses, lambda sense: sense.entry.inventory)
        ],
        **edited,
    }
    return render(request, "browse/dictionary_word.html", context)


def other_word(request: HttpRequest, headword: str) -> HttpResponse:
    """One that is neither a verb nor an adjective, or that its dictionary does not say is one."""
    named = Headword(spelling(headword), "", OTHER_PART)
    page = dictionary_page(request, scope_of(request), named)
    return page or redirect(reverse("home", query={"q": headword}))
