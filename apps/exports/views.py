from collections.abc import Container
from dataclasses import asdict
from datetime import timedelta
from threading import Lock
from typing import Any, BinaryIO, cast

from django.contrib.auth.decorators import login_required
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from apps.accounts.access import MemberRequest
from apps.accounts.models import User, is_member
from apps.common import uploads
from apps.common.downloads import attachment, come_back, content_type
from apps.common.errors import UserError
from apps.corpora.models import Corpus
from apps.entries.models import EditedEntry
from apps.exports import edited, public_files, streams, tasks
from apps.exports.selections import Selection
from apps.exports.states import StateReader
from apps.exports.tables import TABLES
from apps.jobs import services as jobs
from apps.jobs.models import Job, Worker
from apps.senses.models import Inventory

LARGE = 300_000  # tokens, from which an export is a job
COLLECTED_WITHIN = timedelta(minutes=2)  # after its job ends, by a visitor who waited for it
ACTIVE = [Job.State.QUEUED, Job.State.RUNNING]

_states = StateReader()
_starting = Lock()


def export_list(request: HttpRequest) -> HttpResponse:
    corpora = Corpus.objects.visible_to(request.user).select_related("version")
    context = {
        "corpora": corpora,
        "counted": corpora.counted(),
        "inventories": Inventory.objects.visible_to(request.user),
        "inventory": request.GET.get("inventory", ""),
        "formats": streams.LEXICON_FORMATS,
        "edited_formats": edited.FORMATS,
        "published_entries": EditedEntry.objects.published().count(),
        "all_entries": EditedEntry.objects.count() if is_member(request.user) else 0,
        "tables": TABLES,
    }
    return render(request, "exports/exports.html", context)


def export(
    request: HttpRequest, kind: str, kinds: Container[str], slug: str = ""
) -> HttpResponseBase:
    """A corpus, if `slug` names one; else the lexicon or a table of `?corpus=`, or of those that count."""
    if kind not in kinds:
        raise Http404
    chosen = slug or request.GET.get("corpus")
    corpora = Corpus.objects.visible_to(request.user).select_related("version")
    sources = [get_object_or_404(corpora, slug=chosen)] if chosen else list(corpora.counted())
    inventory = request.GET.get("inventory", "")
    if inventory:
        get_object_or_404(Inventory.objects.visible_to(request.user), slug=inventory)
    selection = Selection.of(request.user, kind, sources, inventory)
    name = _file_name(kind, slug)
    is_large = sum(corpus.version.tokens for corpus in sources) >= LARGE
    if selection.is_public():
        return _public(request, selection, name, is_large=is_large)
    if is_large:
        return _members_job(request, selection, inventory)
    return attachment(request, name, selection.text)


def _file_name(kind: str, slug: str) -> str:
    if slug:
        return f"{slug}.{streams.CORPUS_FORMATS[kind]}"
    if kind in TABLES:
        return f"{kind}.tsv"
    _write, suffix = streams.LEXICON_FORMATS[kind]
    return f"vezljivost.{suffix}"


def _public(
    request: HttpRequest, selection: Selection, name: str, *, is_large: bool
) -> HttpResponseBase:
    # Who waited gets what was made since they asked, or steady annotation would let no one finish.
    if job := _awaited_job(request, selection):
        if job.is_active:
            return _wait(request, job)
        if job.state != Job.State.DONE:
            context = {"job": job, "address": _address(request, None)}
            return render(request, "exports/failed_export.html", context, status=500)
        if file := public_files.find(selection, public_files.ANY_STATE):
            return _sent(file, name)
    if not (state := _states.read(selection)):
        return come_back(request)
    if file := public_files.find(selection, state):
        return _sent(file, name)
    if is_large:
        return _wait(request, _public_job(selection, state))
    return attachment(request, name, public_files.content, selection)


def _sent(file: BinaryIO, name: str) -> FileResponse:
    """The server sends a file without holding a thread."""
    return FileResponse(file, as_attachment=True, filename=name, content_type=content_type(name))


def _awaited_job(request: HttpRequest, selection: Selection) -> Job | None:
    number = request.GET.get("job", "")
    if not (number.isdecimal() and len(number) < 19):
        return None
    recent = Job.objects.exclude(finished__lt=timezone.now() - COLLECTED_WITHIN)
    job = recent.filter(pk=number).first()
    return job if job and job.arguments.get("selection") == asdict(selection) else None


def _public_job(selection: Selection, state: str) -> Job | None:
    """None while another is under way: visitors never fill the workers' queue."""
    arguments: dict[str, Any] = {"selection": asdict(selection), "state": state}
    with _starting:
        job = Job.objects.filter(state__in=ACTIVE, kind=tasks.make_public_export.name).first()
        if job:
            return job if job.arguments == arguments else None
        title = _("Export as %s") % selection.kind
        return jobs.enqueue(tasks.make_public_export, title, None, **arguments)


def _wait(request: HttpRequest, job: Job | None) -> HttpResponse:
    workers = Worker.objects.alive().count()
    address = _address(request, job)
    return come_back(request, "exports/awaited_export.html", address, job=job, workers=workers)


def _address(request: HttpRequest, job: Job | None) -> str:
    query = request.GET.copy()
    query.pop("job", None)
    if job:
        query["job"] = str(job.pk)
    return f"{request.path}?{query.urlencode()}".rstrip("?")


def _members_job(request: HttpRequest, selection: Selection, inventory: str) -> HttpResponse:
    if request.method != "POST":
        return render(request, "exports/large_export.html")
    member = cast(User, request.user)  # no one else may read what is not public
    arguments: dict[str, Any] = {
        "kind": selection.kind,
        "corpora": selection.corpora,
        "inventory": inventory,
        "user": member.pk,
    }
    own = Job.objects.filter(owner=member, state__in=ACTIVE)
    same = next((job for job in own if job.arguments == arguments), None)
    title = _("Export as %s") % selection.kind
    return redirect(same or jobs.enqueue(tasks.export_to_file, title, member, **arguments))


@login_required
def exported_file(request: MemberRequest, name: str) -> HttpResponseBase:
    job = get_object_or_404(Job.objects.visible_to(request.user), result__url=request.path)
    try:
        (file,) = uploads.folder(name).iterdir()
    except UserError as error:
        raise Http404(job.title) from error
    return FileResponse(file.open("rb"), as_attachment=True)
