"""Taking chosen entries away: as a file, or as a page that prints like a dictionary."""

import re
from collections.abc import Iterator

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from apps.accounts.access import require
from apps.accounts.models import User
from apps.accounts.ranks import Rank
from apps.entries.forms import number
from apps.entries.models import EditedEntry, EditedEntryQuerySet
from apps.entries.queries import reading
from apps.entries.records import EntryContent

KIND = re.compile(r"[a-z0-9-]+")
PRINTED_AT_ONCE = 200


def take(request: HttpRequest) -> HttpResponse:
    """On to the download of the `kind` that was pressed, if all that is ticked can be in it."""
    if unpublished := _unpublished(request):
        return _refusal(request, unpublished)
    query = request.GET.copy()
    kind = query.pop("kind", [""])[-1]
    if not KIND.fullmatch(kind):
        return redirect("entries")
    return redirect(f"{reverse('export-entries', args=[kind])}?{query.urlencode()}")


def print_entries(request: HttpRequest) -> HttpResponse:
    if unpublished := _unpublished(request):
        return _refusal(request, unpublished)
    ids = _chosen(request).alphabetical().values_list("pk", flat=True)
    page = Paginator(ids, PRINTED_AT_ONCE).get_page(request.GET.get("page"))
    contents = list(_contents(list(page), _member(request)))
    examples = (one for content in contents for part in content.parts for one in part.examples)
    sources = dict.fromkeys(example.source for example in examples if example.source)
    context = {
        "page": page,
        "contents": contents,
        "sources": {source: place for place, source in enumerate(sources, 1)},
        "credits": sorted({credit for content in contents for credit in content.credits}),
        "roles": sorted({role for content in contents for role in content.roles}),
        "are_drafts": "drafts" in request.GET,
    }
    return render(request, "entries/print.html", context)


def _member(request: HttpRequest) -> User | None:
    """The one who asks for drafts, if they are asked for."""
    return require(request.user, Rank.ANNOTATOR) if "drafts" in request.GET else None


def _chosen(request: HttpRequest) -> EditedEntryQuerySet:
    entries = EditedEntry.objects.all() if _member(request) else EditedEntry.objects.published()
    ids = list(map(number, request.GET.getlist("entry")))
    return entries.filter(pk__in=ids) if ids else entries


def _unpublished(request: HttpRequest) -> list[EditedEntry]:
    """Those that a member has ticked, and that would be left out."""
    ids = list(map(number, request.GET.getlist("entry")))
    ticked = EditedEntry.objects.visible_to(request.user).filter(pk__in=ids)
    return list(ticked.exclude(pk__in=_chosen(request)).select_related("lemma"))


def _refusal(request: HttpRequest, unpublished: list[EditedEntry]) -> HttpResponse:
    return render(request, "entries/unpublished.html", {"entries": unpublished}, status=409)


def _contents(ids: list[int], member: User | None) -> Iterator[EntryContent]:
    return reading.drafts(member, ids) if member else reading.published_entries(ids)
