"""The lists: lemmas, roles and corpora."""

from itertools import groupby
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Case, F, QuerySet, Sum, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from apps.browse.scope import Scope
from apps.corpora.models import Corpus
from apps.exchange import reports
from apps.lexicon import headwords
from apps.lexicon.models import Lemma, LemmaCount, Role, RoleCount

LEMMAS_ON_PAGE = 240
ALPHABETICAL = ("lemma__sort_key", "headword", "-part_of_speech")
Rows = QuerySet[Any, dict[str, Any]]


def lemma_rows(scope: Scope, counts: QuerySet[Any] | None = None) -> Rows:
    counts = LemmaCount.objects.all() if counts is None else counts
    return (
        counts.filter(version__in=scope.versions)
        .values("lemma", headword=F("lemma__headword"), part_of_speech=F("lemma__part_of_speech"))
        .annotate(total=Sum("uses"))
    )


def matching(rows: Rows, query: str) -> Rows:
    """The word as it was typed first, then words that it spells, begins and is part of."""
    key = headwords.search_key(query)
    closeness = Case(
        When(lemma__headword=headwords.unstressed(query).lower().strip(), then=0),
        When(lemma__search_key=key, then=1),
        When(lemma__search_key__startswith=key, then=2),
        default=3,
    )
    return rows.filter(lemma__search_key__contains=key).order_by(closeness, *ALPHABETICAL)


def lemma_index(request: HttpRequest, part_of_speech: str = "") -> HttpResponse:
    scope = Scope(request)
    query = request.GET.get("q", "").strip()[:100]
    letter = request.GET.get("letter", "").lower()
    by_frequency = request.GET.get("order") == "frequency"
    rows = lemma_rows(scope)
    if part_of_speech:
        rows = rows.filter(lemma__part_of_speech=part_of_speech)
    if "brief" in request.GET:  # for the search box of other pages
        found = matching(rows, query)[:8] if query else []
        return render(
            request, "browse/suggestions.html", {"scope": scope, "query": query, "rows": found}
        )
    lemmas = Lemma.objects.filter(lemmacount__version__in=scope.versions).order_by()
    if part_of_speech:
        lemmas = lemmas.filter(part_of_speech=part_of_speech)
    initials = set(lemmas.values_list("initial", flat=True).distinct())
    rows = rows.filter(lemma__initial=letter) if letter and not query else rows
    rows = matching(rows, query) if query else rows.order_by(*ALPHABETICAL)
    if by_frequency:
        rows = rows.order_by("-total", *ALPHABETICAL)
    context = {
        "scope": scope,
        "query": query,
        "letter": "" if query else letter,
        "letters": [c for c in headwords.ALPHABET + headwords.OTHER_LETTER if c in initials],
        "by_frequency": by_frequency,
        "part_of_speech": part_of_speech,
        "page": Paginator(rows, LEMMAS_ON_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "browse/index.html", context)


def role_index(request: HttpRequest) -> HttpResponse:
    scope = Scope(request)
    order = list(Role.GROUPS)
    roles = sorted(Role.objects.all(), key=lambda role: order.index(role.group))
    groups = [
        (Role.GROUPS[group], [(role, scope.role_uses(role.code)) for role in members])
        for group, members in groupby(roles, lambda role: role.group)
    ]
    most = max(uses for _, members in groups for _, uses in members)
    return render(
        request, "browse/roles.html", {"scope": scope, "groups": groups, "most": most or 1}
    )


def role_lemmas(request: HttpRequest, code: str) -> HttpResponse:
    scope = Scope(request)
    role = get_object_or_404(Role, code=code.upper())
    by_frequency = request.GET.get("order") != "alphabet"
    rows = lemma_rows(scope, RoleCount.objects.filter(role=role.code))
    rows = rows.order_by(*["-total"] * by_frequency, *ALPHABETICAL)
    page = Paginator(rows, LEMMAS_ON_PAGE // 2).get_page(request.GET.get("page"))
    counts = LemmaCount.objects.filter(
        version__in=scope.versions, lemma__in=[row["lemma"] for row in page]
    )
    framed = dict(counts.values_list("lemma").annotate(Sum("framed")))
    context = {
        "scope": scope,
        "role": role,
        "uses": scope.role_uses(role.code),
        "by_frequency": by_frequency,
        "page": page,
        "rows": [row | {"framed": framed.get(row["lemma"], row["total"])} for row in page],
    }
    return render(request, "browse/role.html", context)


def corpus_index(request: HttpRequest) -> HttpResponse:
    return render(request, "browse/corpora.html", {"scope": Scope(request)})


def corpus_detail(request: HttpRequest, slug: str) -> HttpResponse:
    corpus = get_object_or_404(Corpus.objects.select_related("version"), slug=slug)
    report = corpus.version.report
    context = {
        "corpus": corpus,
        "facts": reports.facts(report),
        "warnings": reports.warnings(report),
    }
    return render(request, "browse/corpus.html", context)
