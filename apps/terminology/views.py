"""Collections, their texts and their glossaries."""

import mimetypes
from collections.abc import Callable, Iterable

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, OuterRef, Subquery
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from apps.accounts.access import MemberRequest, needs
from apps.accounts.drafts import kept_over_sign_in
from apps.accounts.ranks import Rank
from apps.common.downloads import attachment
from apps.common.errors import UserError
from apps.common.notices import shown_errors
from apps.jobs.models import Worker
from apps.terminology import forms, glossary, services
from apps.terminology.archives import Warn
from apps.terminology.formats.glossaries import as_csv, as_tbx, as_tbx_2008
from apps.terminology.models import Collection, Review, Term, TermChange, Verdict

mimetypes.add_type("application/xml", ".tbx")
TBX_WRITERS = {".tbx": as_tbx, "-2008.tbx": as_tbx_2008}


def team_collection(request: MemberRequest, pk: int) -> Collection:
    return get_object_or_404(Collection.objects.reviewable_by(request.user), pk=pk)


def collections(request: HttpRequest) -> HttpResponse:
    terms = Term.objects.in_glossary().filter(collection=OuterRef("pk")).order_by()
    count = terms.values("collection").annotate(count=Count("pk")).values("count")
    visible = Collection.objects.visible_to(request.user).select_related("owner")
    counted = visible.annotate(term_count=Subquery(count))
    page = Paginator(counted, 50).get_page(request.GET.get("page"))
    return render(request, "terminology/collections.html", {"page": page})


@kept_over_sign_in
@needs(Rank.ANNOTATOR)
def new_collection(request: MemberRequest) -> HttpResponse:
    form = forms.NewCollectionForm(request.POST or None, request.FILES or None)

    def create() -> Collection:
        name, method = form.cleaned_data["name"], form.cleaned_data["method"]
        return services.create_collection(request.user, name, form.texts(), method, _warn(request))

    return _saved(form, create) or render(request, "terminology/upload.html", {"form": form})


@kept_over_sign_in
@needs(Rank.ANNOTATOR)
def add_texts(request: MemberRequest, pk: int) -> HttpResponse:
    collection = team_collection(request, pk)
    form = forms.TextsForm(request.POST or None, request.FILES or None)

    def add() -> Collection:
        services.add_texts(request.user, collection, form.texts(), _warn(request))
        return collection

    context = {"form": form, "collection": collection}
    return _saved(form, add) or render(request, "terminology/upload.html", context)


@kept_over_sign_in
@needs(Rank.ANNOTATOR)
def collection_settings(request: MemberRequest, pk: int) -> HttpResponse:
    collection = get_object_or_404(Collection.objects.managed_by(request.user), pk=pk)
    form = forms.SettingsForm(request.POST or None, instance=collection)

    def change() -> Collection:
        services.change_collection(request.user, collection, **form.changes())
        return collection

    return _saved(form, change) or render(
        request, "terminology/settings.html", {"form": form, "collection": collection}
    )


def _warn(request: HttpRequest) -> Warn:
    return lambda warning: messages.warning(request, warning.message(_))


def _saved(form: BaseForm, save: Callable[[], Collection]) -> HttpResponse | None:
    """On to the collection's page, or else the form holds the cause."""
    try:
        return redirect(save()) if form.is_valid() else None
    except UserError as error:
        form.add_error(None, error.message(_))
        return None


def collection_page(request: HttpRequest, pk: int) -> HttpResponse:
    collection = get_object_or_404(
        Collection.objects.visible_to(request.user).select_related(
            "job", "owner", "corpus", "corpus_job"
        ),
        pk=pk,
    )
    this = Collection.objects.filter(pk=pk)
    if not this.reviewable_by(request.user).exists():
        return redirect("glossary", pk)
    counts = dict(collection.candidates.order_by().values_list("verdict").annotate(Count("pk")))
    context = {
        "collection": collection,
        "job": collection.job,
        "workers": Worker.objects.alive().count(),
        "texts": collection.texts.defer("content"),
        "verdicts": [(verdict, counts.get(verdict, 0)) for verdict in Verdict] if counts else [],
        "may_manage": this.managed_by(request.user).exists(),
    }
    return render(request, "terminology/collection.html", context)


@needs(Rank.ANNOTATOR)
def remove_text(request: MemberRequest, pk: int, text: int) -> HttpResponse:
    collection = team_collection(request, pk)
    chosen = get_object_or_404(collection.texts.defer("content"), pk=text)
    if request.method != "POST":
        found = collection.candidates.filter(source=chosen.name)
        going = found.unreviewed().count()
        context = {"collection": collection, "text": chosen, "going": going}
        context["staying"] = found.count() - going
        return render(request, "terminology/remove_text.html", context)
    with shown_errors(request):
        services.remove_text(request.user, chosen)
        messages.success(request, _("The text “%s” is removed.") % chosen.name)
    return redirect(collection)


@needs(Rank.ANNOTATOR)
@require_POST
def run_again(request: MemberRequest, pk: int) -> HttpResponse:
    collection = team_collection(request, pk)
    with shown_errors(request):
        services.start_run(request.user, collection)
    return redirect(collection)


@needs(Rank.ANNOTATOR)
def delete_collection(request: MemberRequest, pk: int) -> HttpResponse:
    collection = get_object_or_404(Collection.objects.managed_by(request.user), pk=pk)
    if request.method != "POST":
        reviews = Review.objects.filter(candidate__collection=collection).count()
        reviews += TermChange.objects.filter(term__collection=collection).count()
        return render(
            request, "terminology/delete.html", {"collection": collection, "reviews": reviews}
        )
    services.delete_collection(request.user, collection)
    messages.success(request, _("The collection “%s” is deleted.") % collection.name)
    return redirect("collections")


def glossary_page(request: HttpRequest, pk: int) -> HttpResponse:
    collection = get_object_or_404(Collection.objects.visible_to(request.user), pk=pk)
    form = forms.SearchForm(request.GET)
    terms = glossary.glossary_terms(collection, form.words())
    page = Paginator(terms, 100).get_page(request.GET.get("page"))
    context = {
        "collection": collection,
        "is_outsider": not Collection.objects.reviewable_by(request.user).filter(pk=pk).exists(),
        "form": form,
        "page": page,
        "entries": list(glossary.entries(page)),
        "undefined": terms.defined(is_defined=False).count(),
    }
    return render(request, "terminology/glossary.html", context)


def export(request: HttpRequest, pk: int, ending: str) -> HttpResponseBase:
    collection = get_object_or_404(Collection.objects.visible_to(request.user), pk=pk)
    if not glossary.glossary_terms(collection).exists():  # TBX has no empty glossary
        messages.error(request, _("The glossary is empty, so there is nothing to export."))
        return redirect("glossary", pk)
    name = (slugify(collection.name) or "glossary") + ending
    return attachment(request, name, _glossary_file, collection, ending)


def _glossary_file(collection: Collection, ending: str) -> Iterable[str | bytes]:
    entries = glossary.entries(glossary.glossary_terms(collection))
    if write := TBX_WRITERS.get(ending):
        return [write(collection.name, collection.description or collection.name, entries)]
    return as_csv(entries)
