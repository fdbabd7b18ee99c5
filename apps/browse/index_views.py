"""The lists: lemmas, roles and corpora."""

from itertools import groupby

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from apps.browse.scope import scope_of
from apps.entries.queries.listed_words import listed_words
from apps.lexicon.grammar.headwords import spelling
from apps.lexicon.models import Role
from apps.lexicon.queries.counts import role_totals
from apps.lexicon.queries.lookup import Typed, matching
from apps.lexicon.queries.search import Query, matching_words
from apps.lexicon.queries.wishes import Wish
from apps.senses.formats.records import OTHER_PART
from apps.senses.headwords import senses_of
from apps.senses.unknown_words import unknown_words

LEMMAS_ON_PAGE = 240


def lemma_index(request: HttpRequest, part_of_speech: str = "") -> HttpResponse:
    scope = scope_of(request)
    query = request.GET.get("q", "").strip()[:100]
    letter = "" if query else request.GET.get("letter", "").lower()
    by_frequency = request.GET.get("order") == "frequency"
    known = listed_words(scope, request.user, part_of_speech)
    typed = Typed.read(query)
    found_query = scope.query_with(preposition=typed.preposition) if typed.preposition else ""
    unknown = unknown_words(scope)
    if unknown and query:  # a word that is typed in full is found
        unknown -= {word.id for word in known.named(typed.word)}
    if "brief" in request.GET:  # for the search box of other pages
        found = matching(known, query) if query else []
        found = [word for word in found if word.id not in unknown][:8]
        brief = {"scope": scope, "query": query, "rows": found, "entry_query": found_query}
        return render(request, "browse/suggestions.html", brief)
    words = known.by_frequency if by_frequency else known.words
    if query:
        words = matching(known, query, words)
    elif letter:
        words = [word for word in words if word.initial == letter]
    sure = [word for word in words if word.id not in unknown] if unknown else words
    shows_unknown = "unknown" in request.GET
    context = {
        "scope": scope,
        "query": query,
        "entry_query": found_query,
        "letter": letter,
        "letters": known.letters,
        "by_frequency": by_frequency,
        "part_of_speech": part_of_speech,
        "other_word": query and senses_of(request.user, spelling(query), [OTHER_PART]).first(),
        "unknown": len(words) - len(sure),
        "shows_unknown": shows_unknown,
        "page": Paginator(words if shows_unknown else sure, LEMMAS_ON_PAGE).get_page(
            request.GET.get("page")
        ),
    }
    return render(request, "browse/index.html", context)


def role_index(request: HttpRequest) -> HttpResponse:
    scope = scope_of(request)
    order, totals = list(Role.GROUPS), role_totals(scope)
    roles = sorted(Role.objects.all(), key=lambda role: order.index(role.group))
    groups = [
        (Role.GROUPS[group], [(role, totals[role.code]) for role in members])
        for group, members in groupby(roles, lambda role: role.group)
    ]
    most = max(uses for _, members in groups for _, uses in members)
    return render(
        request, "browse/roles.html", {"scope": scope, "groups": groups, "most": most or 1}
    )


def role_lemmas(request: HttpRequest, code: str) -> HttpResponse:
    scope = scope_of(request)
    role = get_object_or_404(Role, code=code.upper())
    by_frequency = request.GET.get("order") != "alphabet"
    words = matching_words(scope, Query((Wish(role.code),)))
    keys = words.keys if by_frequency else words.alphabetical
    page = Paginator(keys, LEMMAS_ON_PAGE // 2).get_page(request.GET.get("page"))
    context = {
        "scope": scope,
        "role": role,
        "uses": words.uses,
        "by_frequency": by_frequency,
        "page": page,
        "rows": [words.word(key) for key in page],
        "entry_query": scope.query_with(role=role.code, own="1"),
    }
    return render(request, "browse/role.html", context)


def corpus_index(request: HttpRequest) -> HttpResponse:
    return render(request, "browse/corpora.html", {"scope": scope_of(request)})
