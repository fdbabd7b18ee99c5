from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from apps.accounts.access import MemberRequest, needs
from apps.accounts.ranks import Rank
from apps.annotation import labels
from apps.common import uploads
from apps.common.errors import UserError
from apps.common.notices import shown_errors
from apps.corpora.models import Corpus
from apps.imports import edition_reports, forms
from apps.imports.collections import start_corpus
from apps.imports.inventories import read_upload
from apps.imports.uploading import start_import, start_senses_import
from apps.senses.editions import Edition
from apps.senses.models import Inventory
from apps.senses.services import inventory_to_import, set_public
from apps.terminology.models import Collection


@needs(Rank.ADMINISTRATOR)
def upload_corpus(request: MemberRequest) -> HttpResponse:
    form = forms.CorpusUploadForm(request.POST or None, request.FILES or None)
    if not form.is_valid():
        return render(request, "imports/upload_corpus.html", {"form": form})
    return redirect(start_import(request.user, **form.cleaned_data))


@needs(Rank.ADMINISTRATOR)
def add_to_corpus(request: MemberRequest, slug: str) -> HttpResponse:
    corpus = get_object_or_404(Corpus, slug=slug)
    form = forms.TextsForm(request.POST or None, request.FILES or None)
    if not form.is_valid():
        return render(request, "imports/add_to_corpus.html", {"form": form, "corpus": corpus})
    return redirect(start_import(request.user, corpus.name, add=True, **form.cleaned_data))


@needs(Rank.ADMINISTRATOR)
@require_POST
def collection_corpus(request: MemberRequest, pk: int) -> HttpResponse:
    collection = get_object_or_404(Collection, pk=pk)
    with shown_errors(request):
        return redirect(start_corpus(request.user, collection, share="share" in request.POST))
    return redirect(collection)


@needs(Rank.ADMINISTRATOR)
def corpus_labels(request: MemberRequest, slug: str) -> HttpResponse:
    corpus, form = get_object_or_404(Corpus, slug=slug), forms.LabelsForm(request.POST or None)
    if form.is_valid():
        labels.link_labels(corpus, form.cleaned_data["inventory"])
        return redirect(request.path)
    context = {
        "corpus": corpus,
        "form": form,
        "linked": labels.linked_counts(corpus),
        "unlinked": labels.unlinked_count(corpus),
    }
    return render(request, "imports/corpus_labels.html", context)


@needs(Rank.ADMINISTRATOR)
def upload_senses(request: MemberRequest) -> HttpResponse:
    confirmation = forms.InventoryConfirmationForm(request.POST)
    if confirmation.is_valid():
        return redirect(start_senses_import(request.user, **confirmation.cleaned_data))
    form = forms.InventoryUploadForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        upload = uploads.store(form.cleaned_data.pop("file"))
        try:
            edition = Edition(
                inventory_to_import(form.cleaned_data["name"]),
                read_upload(upload),
                form.cleaned_data["extent"],
                public=form.cleaned_data["public"],
            ).preview()
        except UserError as error:
            uploads.discard(upload)
            form.add_error("file", error.message(_))
        else:
            context = {
                "form": forms.InventoryConfirmationForm(
                    initial=form.cleaned_data | {"upload": upload}
                ),
                "inventory": edition.inventory,
                "facts": edition_reports.facts(edition),
                "warnings": edition_reports.warnings(edition),
                **{kind: getattr(edition, kind).first for kind in ("added", "changed", "retired")},
            }
            return render(request, "imports/preview_senses.html", context)
    return render(request, "imports/upload_senses.html", {"form": form})


@needs(Rank.ADMINISTRATOR)
def publish_inventory(request: MemberRequest, slug: str) -> HttpResponse:
    inventory = get_object_or_404(Inventory, slug=slug)
    if request.method != "POST":
        return render(request, "imports/publish_inventory.html", {"inventory": inventory})
    set_public(request.user, inventory, public="public" in request.POST)
    if inventory.public:
        messages.success(request, _("Everyone can now read this inventory."))
    else:
        messages.success(request, _("Only approved members can now read this inventory."))
    return redirect(inventory)
