from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from apps.accounts.access import MemberRequest
from apps.accounts.models import User
from apps.corpora.models import Corpus
from apps.downloads import attachment
from apps.errors import UserError
from apps.exchange import exports, tasks, uploads
from apps.jobs import services as jobs
from apps.jobs.models import Job
from apps.senses.models import Inventory

LARGE = 300_000  # tokens, from which an export is a job


def export_list(request: HttpRequest) -> HttpResponse:
    context = {
        "corpora": Corpus.objects.select_related("version"),
        "inventories": Inventory.objects.visible_to(request.user),
        "inventory": request.GET.get("inventory", ""),
        "formats": exports.LEXICON_FORMATS,
    }
    return render(request, "exchange/exports.html", context)


def export(request: HttpRequest, kind: str, slug: str = "") -> HttpResponseBase:
    """A corpus, if `slug` names one; else the lexicon of every corpus or of `?corpus=`."""
    if kind not in (exports.CORPUS_FORMATS if slug else exports.LEXICON_FORMATS):
        raise Http404
    chosen, corpora = slug or request.GET.get("corpus"), Corpus.objects.select_related("version")
    sources = [get_object_or_404(corpora, slug=chosen)] if chosen else list(corpora)
    inventory = request.GET.get("inventory", "")
    if inventory:
        get_object_or_404(Inventory.objects.visible_to(request.user), slug=inventory)
    if sum(corpus.version.report["tokens"] for corpus in sources) < LARGE:
        made = exports.export_for(request.user, kind, sources, inventory)
        return attachment(made.text, made.name)
    if not isinstance(request.user, User):
        return redirect_to_login(request.get_full_path())
    if request.method != "POST":
        return render(request, "exchange/large_export.html")
    arguments = {
        "kind": kind,
        "corpora": [corpus.pk for corpus in sources],
        "inventory": inventory,
        "user": request.user.pk,
    }
    jobs_of_user = Job.objects.filter(owner=request.user, state__in=["queued", "running"])
    same = next((job for job in jobs_of_user if job.arguments == arguments), None)
    return redirect(
        same
        or jobs.enqueue(tasks.export_to_file, _("Export as %s") % kind, request.user, **arguments)
    )


@login_required
def exported_file(request: MemberRequest, name: str) -> HttpResponseBase:
    job = get_object_or_404(Job.objects.visible_to(request.user), result__url=request.path)
    try:
        (file,) = uploads.folder(name).iterdir()
    except UserError as error:
        raise Http404(job.title) from error
    return FileResponse(file.open("rb"), as_attachment=True)
