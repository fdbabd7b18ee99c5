"""The list of entries, beginning one, its review and its history."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from apps.accounts import drafts
from apps.accounts.access import MemberRequest, needs
from apps.accounts.models import is_member, members
from apps.accounts.ranks import Rank
from apps.common.notices import shown_errors
from apps.entries import drafting, reviewing, services
from apps.entries.forms import number
from apps.entries.models import EditedEntry
from apps.entries.queries import history, listing
from apps.entries.queries.bases import bases
from apps.entries.queries.evidence import Evidence
from apps.entries.queries.examples import lines_of_examples
from apps.entries.queries.reading import Sources
from apps.entries.queries.sheet import Sheet
from apps.entries.queries.words import entries_of, known_headwords
from apps.entries.records import EditedSense
from apps.entries.writing_views import entry_or_404
from apps.lexicon.queries.scope import Scope

ON_PAGE = 100
VERSIONS_ON_PAGE = 30
NOT_BEGUN = "not-begun"


def entry_list(request: HttpRequest) -> HttpResponse:
    scope, entries = Scope(reader=request.user), EditedEntry.objects.visible_to(request.user)
    is_team = is_member(request.user)
    state = request.GET.get("state", "") if is_team else ""
    orders = list(listing.ORDERS) if is_team else ["alphabet", "frequency"]
    order = request.GET["order"] if request.GET.get("order") in orders else orders[0]
    if state == "mine":
        entries = entries.filter(assignee=request.user.pk)
    elif state in EditedEntry.State:
        entries = entries.filter(state=state)
    rows = listing.not_begun(scope) if state == NOT_BEGUN else listing.listed(entries, scope, order)
    counts = listing.by_state()
    context = {
        "page": Paginator(rows, ON_PAGE).get_page(request.GET.get("page")),
        "state": state,
        "order": order,
        "states": [(one.value, one.label, counts.get(one, 0)) for one in EditedEntry.State],
    }
    return render(request, "entries/list.html", context)


@needs(Rank.ANNOTATOR)
def begin(request: MemberRequest) -> HttpResponse:
    """With `again`, a new draft takes the place of the one that there is."""
    typed = request.GET.get("word", "")
    headwords = known_headwords(typed, request.GET.get("part_of_speech", ""))
    if len(headwords) != 1:
        return render(request, "entries/begin.html", {"typed": typed, "headwords": headwords})
    (headword,) = headwords
    entry = entries_of(headword, request.user).first()
    if entry and "again" not in request.GET:
        return redirect(entry)
    if request.method == "POST":
        with shown_errors(request):
            content = drafting.draft(headword, request.user, request.POST.get("basis", ""))
            if entry:
                services.save(
                    request.user, entry, content, number(request.POST.get("revision", ""))
                )
            return redirect(entry or services.begin(request.user, headword, content))
    evidence = drafting.empty(headword, request.user)
    context = {"headword": headword, "entry": entry, "bases": bases(evidence), "evidence": evidence}
    return render(request, "entries/begin.html", context)


@drafts.kept_over_sign_in
@needs(Rank.ANNOTATOR)
def review(request: MemberRequest, pk: int) -> HttpResponse:
    entry = entry_or_404(pk)
    if request.method == "POST":
        with shown_errors(request):
            _review(request, entry)
            return redirect("review-entry", pk)
    content, sources = entry.draft, Sources.of(entry)
    evidence, sentences = Evidence(content, request.user), sources.members_sentences(content)
    published = entry.published.content if entry.published else None
    context = {
        "entry": entry,
        "content": sources.for_readers(content),
        "lines": lines_of_examples(evidence.scope, content),
        "evidence": evidence,
        "sheet": Sheet(evidence, sources),
        "quoted": list(sources.to_reword(content)),
        "sentences": sentences,
        "are_released": all(one.released for one in sentences),
        "unglossed": [sense for sense in content.senses if not sense.gloss],
        "unfinished": [sense for sense in content.senses if not _is_finished(sense)],
        "changes": list(history.changes(published, content)) if published else [],
        "remarks": entry.remarks.select_related("author"),
        "members": members(),
        "comment": request.POST.get("comment", ""),
    }
    return render(request, "entries/review.html", context)


def _is_finished(sense: EditedSense) -> bool:
    return all(slot.role and slot.status for pattern in sense.patterns for slot in pattern.slots)


@transaction.atomic
def _review(request: MemberRequest, entry: EditedEntry) -> None:
    """A comment that is typed goes with the step."""
    sent = request.POST
    if "assignee" in sent:
        chosen = (
            get_object_or_404(members(), pk=number(sent["assignee"])) if sent["assignee"] else None
        )
        reviewing.assign(request.user, entry, chosen)
        return
    if sent.get("comment", "").strip() or "step" not in sent:
        reviewing.comment(request.user, entry, sent.get("comment", ""))
    if "step" in sent:
        if sent["step"] not in reviewing.STEPS:
            raise BadRequest("No such step.")
        revision, released = number(sent.get("revision", "")), "members_sentences" in sent
        reviewing.take(request.user, entry, sent["step"], revision, members_sentences=released)


@needs(Rank.ANNOTATOR)
def entry_history(request: MemberRequest, pk: int) -> HttpResponse:
    entry = entry_or_404(pk)
    revision = number(request.GET.get("revision") or str(entry.revision))
    version = get_object_or_404(entry.versions, revision=revision)
    if request.method == "POST":
        with shown_errors(request):
            services.restore(request.user, entry, version, number(request.POST.get("revision", "")))
            messages.success(request, _("Version %s is restored.") % revision)
            return redirect(entry)
        return redirect(request.get_full_path())
    versions = entry.versions.select_related("author").order_by("-revision")
    page = Paginator(versions, VERSIONS_ON_PAGE).get_page(request.GET.get("page"))
    context = {
        "entry": entry,
        "version": version,
        "content": Sources.of(entry).for_members(version.content),
        "lines": lines_of_examples(Scope(reader=request.user), version.content),
        "page": page,
        "steps": history.steps(list(page)),
    }
    return render(request, "entries/history.html", context)


@needs(Rank.CURATOR)
def delete(request: MemberRequest, pk: int) -> HttpResponse:
    entry = entry_or_404(pk)
    if request.method == "POST":
        with shown_errors(request):
            services.delete(request.user, entry, number(request.POST.get("revision", "")))
            messages.success(request, _("The entry “%s” is deleted.") % entry)
            return redirect("entries")
    return render(request, "entries/delete.html", {"entry": entry})
