"""Search in reverse, and its downloads."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from apps.annotation.queries.search import Search
from apps.browse.edited_views import edited_hits
from apps.browse.scope import scope_of
from apps.browse.searching import SearchForm
from apps.common.downloads import attachment
from apps.common.spreadsheets import csv_lines
from apps.corpora.citing import author_of
from apps.entries.queries.search import SlotWish
from apps.lexicon.queries import concordance
from apps.lexicon.queries.search import Query

ROWS_ON_PAGE = 50
DEFAULT_ORDER = "best"
EXAMPLES = [
    (_("a recipient in the dative and a da clause"), {"role1": "REC", "form1": "3", "form2": "da"}),
    (
        _("verbs with se that govern the genitive"),
        {"role1": "PAT", "form1": "2", "negated": "no", "clitic": "se"},
    ),
    (_("what takes the noun vloga"), {"filler1": "vloga"}),
]


def search(request: HttpRequest) -> HttpResponseBase:
    scope = scope_of(request)
    form = SearchForm(request.GET, scope, request.user)
    context: dict[str, Any] = {"scope": scope, "form": form}
    if not form.is_valid() or form.search.is_empty:
        context["examples"] = [(scope.query_with(**asked), wording) for wording, asked in EXAMPLES]
        return render(request, "browse/search.html", context)
    as_lines = request.GET.get("view") == "lines"
    order = request.GET.get("sort", DEFAULT_ORDER)
    if "download" in request.GET:
        return attachment(request, "vezljivost-search.csv", _csv, form.search, as_lines, order)
    words = form.search.words()
    context |= {
        "searched": True,
        "as_lines": as_lines,
        "word_count": len(words),
        "use_count": words.uses,
    }
    if as_lines:
        context |= _lines(form.search, order, request.GET.get("page"))
    else:
        context |= edited_hits(_slot_wishes(form.search.query))
        context["page"] = Paginator(words, ROWS_ON_PAGE).get_page(request.GET.get("page"))
    return render(request, "browse/search.html", context)


def _slot_wishes(query: Query) -> list[SlotWish]:
    """For edited patterns, if it asks for nothing but roles and forms."""
    if query != Query(query.wishes) or any(wish.filler or wish.absent for wish in query.wishes):
        return []
    return [SlotWish(wish.role, wish.form) for wish in query.wishes]


def _lines(search: Search, order: str, number: str | None) -> dict[str, Any]:
    page = Paginator(search.first_ids(order), ROWS_ON_PAGE).get_page(number)
    wishes = *search.query.frame_forms, *search.query.wishes
    asked = [wish.role for wish in wishes if wish.role and not wish.absent]
    return {
        "page": page,
        "lines": concordance.lines_with_neighbours(list(page), search.scope),
        "order": order,
        "sort_roles": dict.fromkeys(["ACT", "PAT", *asked]),
    }


def _csv(search: Search, as_lines: bool, order: str) -> Iterator[str]:
    return csv_lines(_use_rows(search, order) if as_lines else _word_rows(search))


def _word_rows(search: Search) -> Iterator[Sequence[object]]:
    sources = "; ".join(corpus.citation for corpus in search.scope.corpora)
    yield "lemma", "part_of_speech", "matching_uses", "out_of", "sources"
    for word in search.words():
        yield word.name, word.part_of_speech, word.uses, word.out_of, sources


def _use_rows(search: Search, order: str) -> Iterator[Sequence[object]]:
    yield (
        "lemma", "frame", "left", "word", "right", "sentence_id", "token", "source",
        "document", "title", "date", "genre", "author",
    )  # fmt: skip
    for use in concordance.all_uses(search.uses(), order):
        line, document = concordance.line(use, search.scope), use.sentence.document
        text = line.left.strip(), line.word, line.right.strip()
        place = use.sentence.source_id, use.position + 1, line.corpus.citation
        facts = document.source_id, document.title, document.date, document.genre
        yield str(use.headword), line.slots, *text, *place, *facts, author_of(document)
