"""The page on which an entry is written, and the sentences behind its counts."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from apps.accounts import drafts
from apps.accounts.access import MemberRequest, needs
from apps.accounts.ranks import Rank
from apps.common.errors import UserError
from apps.entries import fitting, services, working_senses
from apps.entries.actions import Desk
from apps.entries.choices import form_choices, role_choices
from apps.entries.fitting import Use
from apps.entries.forms import EntryForm, number
from apps.entries.models import EditedEntry
from apps.entries.queries import examples, offers
from apps.entries.queries.evidence import Evidence
from apps.entries.queries.history import changes
from apps.entries.queries.partners import partners_of
from apps.entries.queries.reading import Sources
from apps.entries.queries.sheet import Sheet
from apps.entries.records import EditedSense, EntryContent
from apps.entries.templatetags.entry_tags import ASPECT_NAMES, KIND_NAMES
from apps.senses.formats.patterns import PASSIVES, STATUSES
from apps.senses.formats.records import clean
from apps.senses.semantic_types import TYPES

OFFERED = 5  # examples at first, and twice as many each time that more are asked for
MOST_OFFERED = 160
USES_ON_PAGE = 50
COMMENTS = 3


def entry_or_404(pk: int) -> EditedEntry:
    return get_object_or_404(EditedEntry.objects.select_related("lemma", "assignee"), pk=pk)


@drafts.kept_over_sign_in
@needs(Rank.ANNOTATOR)
def write(request: MemberRequest, pk: int) -> HttpResponse:
    entry = entry_or_404(pk)
    if request.method != "POST":
        state = {"undo": number(request.GET["undo"])} if "undo" in request.GET else {}
        return _page(request, entry, entry.draft, request.GET.get("part", ""), **state)
    form = EntryForm(request.POST)
    seen = get_object_or_404(entry.versions, revision=form.revision).content
    typed = form.laid_over(seen, seen)
    desk = Desk(request.user, form, typed, form.text("part"))
    try:
        state = _undo(entry, desk, seen) if "undo" in form.data else _do(entry, desk, seen)
    except services.Stale:
        latest = entry.draft
        mine = form.laid_over(latest, seen)
        conflict = {"changes": list(changes(seen, latest)), "theirs": form.replaces(latest, seen)}
        return _page(request, entry, mine, form.text("part"), 409, conflict=conflict)
    except UserError as error:
        refused = {"refusal": error.message(_), "revision": form.revision}
        return _page(request, entry, typed, form.text("part"), 400, **refused)
    if "script" in form.data:
        return _page(request, entry, entry.draft, desk.open_id, focus=desk.focus, **state)
    query = urlencode({"part": desk.open_id, **_finder(request, desk.open_id), **state})
    return redirect(f"{entry.get_absolute_url()}?{query}#{desk.focus or 'open'}")


def _do(entry: EditedEntry, desk: Desk, seen: EntryContent) -> dict[str, int]:
    order, revision = desk.form.text("do"), desk.form.revision
    desk.do(order)
    if desk.content != seen:
        services.save(desk.user, entry, desk.content, revision)
    elif revision != entry.revision and not order:
        raise services.Stale  # or the page would go on with old fields and a new revision
    return {}


@transaction.atomic
def _undo(entry: EditedEntry, desk: Desk, seen: EntryContent) -> dict[str, int]:
    """Back to the button's version; but what was just typed is saved first, and undone first."""
    revision, target = desk.form.revision, number(desk.form.text("undo"))
    if desk.content != seen:
        services.save(desk.user, entry, desk.content, revision)
        revision, target = entry.revision, revision
    services.restore(desk.user, entry, get_object_or_404(entry.versions, revision=target), revision)
    return {"undo": target - 1}


def _finder(request: MemberRequest, open_id: str) -> dict[str, Any]:
    """What examples the author is looking for. It holds while the same part is open."""
    sent = request.POST or request.GET
    if sent.get("part") != open_id:
        return {"find": "", "offered": OFFERED}
    offered = number(sent.get("more") or sent.get("offered") or str(OFFERED))
    return {"find": clean(sent.get("find", ""))[:100], "offered": min(offered, MOST_OFFERED)}


def _page(
    request: MemberRequest,
    entry: EditedEntry,
    content: EntryContent,
    open_id: str,
    status: int = 200,
    **extra: Any,
) -> HttpResponse:
    evidence, partners = Evidence(content, request.user), partners_of(content, request.user)
    context = {
        "entry": entry,
        "revision": entry.revision,
        "undo": entry.revision - 1,  # the version that the button brings back
        "content": content,
        "evidence": evidence,
        "sheet": Sheet(evidence, Sources.of(entry)),
        "lines": examples.lines_of_examples(evidence.scope, content),
        "partners": partners,
        "can_copy": any(partner.senses for partner in partners),
        "comments": entry.remarks.filter(step="").select_related("author").reverse()[:COMMENTS],
        "aspects": ASPECT_NAMES,
    }
    if part := content.part(open_id):
        finder = _finder(request, open_id)
        offered = offers.offered(evidence, part, finder["find"])
        own = evidence.uses_of(part) if isinstance(part, EditedSense) else []
        context |= finder | {
            "open": part,
            "on_offer": examples.new_lines(evidence.scope, offered, content, finder["offered"]),
            "more": 2 * finder["offered"] if MOST_OFFERED > finder["offered"] < len(offered) else 0,
            "own_keys": {use.key for use in own},
            "roles": role_choices(content),
            "forms": form_choices(evidence.framed),
            "statuses": STATUSES,
            "passives": PASSIVES,
            "types": TYPES,
            "kinds": KIND_NAMES,
        }
    return render(request, "entries/write.html", context | extra, status=status)


@needs(Rank.ANNOTATOR)
def annotate(request: MemberRequest, pk: int) -> HttpResponse:
    """Open the editor with the draft's senses."""
    entry = entry_or_404(pk)
    if request.method != "POST":
        return redirect(entry)
    try:
        inventory = working_senses.offer(request.user, entry)
    except UserError as error:
        messages.error(request, error.message(_))
        return redirect(entry)
    return redirect(f"{reverse('editor', args=[entry.lemma_id])}?inventory={inventory.slug}")


@needs(Rank.ANNOTATOR)
def counted_uses(request: MemberRequest, pk: int) -> HttpResponse:
    entry = entry_or_404(pk)
    evidence = Evidence(entry.draft, request.user)
    uses = sorted(_counted(request, evidence), key=lambda use: (use.penalty, use.id))
    page = Paginator(uses, USES_ON_PAGE).get_page(request.GET.get("page"))
    context = {"entry": entry, "page": page, "lines": examples.lines(evidence.scope, page)}
    return render(request, "entries/uses.html", context)


def _counted(request: MemberRequest, evidence: Evidence) -> list[Use]:
    asked = request.GET
    if "missing" in asked:
        return next((m.uses for m in evidence.missing if m.pattern.name == asked["missing"]), [])
    sense = evidence.content.part(asked.get("part", ""))
    if not isinstance(sense, EditedSense):
        return evidence.framed
    if "likely" in asked:
        return evidence.likely_uses_of(sense)
    uses = evidence.framed if "word" in asked else evidence.uses_of(sense)
    if "slot" not in asked:
        return uses
    try:
        pattern = sense.patterns[number(asked.get("pattern", ""))]
        return fitting.count_slot(uses, pattern, number(asked["slot"])).uses
    except IndexError as error:
        raise Http404 from error
