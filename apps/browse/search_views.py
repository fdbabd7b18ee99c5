"""Search in reverse, and its downloads."""

from collections.abc import Iterator, Sequence

from django.core.paginator import Paginator
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import render

from apps.browse import concordance
from apps.browse.scope import Scope
from apps.browse.searching import SearchForm
from apps.downloads import attachment
from apps.spreadsheets import csv_lines

ROWS_ON_PAGE = 50


def search(request: HttpRequest) -> HttpResponseBase:
    scope = Scope(request)
    form = SearchForm(request.GET, scope, request.user)
    context = {"scope": scope, "form": form}
    if not form.is_valid() or form.is_empty:
        return render(request, "browse/search.html", context)
    as_lines = request.GET.get("view") == "lines"
    if "download" in request.GET:
        return attachment(
            csv_lines(_use_rows(form) if as_lines else _word_rows(form)), "vezljivost-search.csv"
        )
    words = form.words()
    results = {
        "as_lines": as_lines,
        "word_count": len(words),
        "use_count": sum(word.uses for word in words),
    }
    if not as_lines:
        page = Paginator(words, ROWS_ON_PAGE).get_page(request.GET.get("page"))
        return render(
            request, "browse/search.html", context | results | {"page": page, "searched": True}
        )
    order = request.GET.get("sort", "best")
    lines = Paginator(concordance.ordered_ids(form.uses(), order), ROWS_ON_PAGE).get_page(
        request.GET.get("page")
    )
    shown = {
        "searched": True,
        "page": lines,
        "lines": concordance.lines_with_neighbours(list(lines), scope),
        "order": order,
        "sort_roles": dict.fromkeys(
            [
                "ACT",
                "PAT",
                *(wish.role for wish in form.query.wishes if wish.role and not wish.absent),
            ]
        ),
    }
    return render(request, "browse/search.html", context | results | shown)


def _word_rows(form: SearchForm) -> Iterator[Sequence[object]]:
    sources = "; ".join(corpus.citation for corpus in form.scope.corpora)
    yield "lemma", "part_of_speech", "matching_uses", "out_of", "sources"
    for word in form.words():
        yield word.headword, word.part_of_speech, word.uses, word.out_of, sources


def _use_rows(form: SearchForm) -> Iterator[Sequence[object]]:
    yield "lemma", "frame", "left", "word", "right", "sentence_id", "token", "source"
    for use in form.uses().select_related("sentence", "lemma").order_by("id").iterator(1000):
        line = concordance.line(use, form.scope)
        place = use.sentence.source_id, use.position + 1, line.corpus.citation
        yield (
            use.lemma.headword,
            line.slots,
            line.left.strip(),
            line.word,
            line.right.strip(),
            *place,
        )
