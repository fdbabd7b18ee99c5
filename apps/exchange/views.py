from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required, permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from apps.accounts.models import User
from apps.corpora import services as corpora
from apps.corpora.models import Corpus
from apps.exchange import uploads
from apps.exchange.forms import CorpusUploadForm
from apps.exchange.tasks import import_uploaded_corpus
from apps.jobs import services as jobs


@login_required
@permission_required("corpora.add_corpus", raise_exception=True)
def upload_corpus(request: HttpRequest) -> HttpResponse:
    form = CorpusUploadForm(request.POST or None, request.FILES or None)
    if not form.is_valid():
        return render(request, "exchange/upload_corpus.html", {"form": form})
    options = dict(form.cleaned_data)
    upload = uploads.store(options.pop("file"))
    title = _("Import the corpus “%s”") % options["name"]
    return redirect(
        jobs.enqueue(
            import_uploaded_corpus, title, cast(User, request.user), upload=upload, **options
        )
    )


@login_required
@permission_required("corpora.delete_corpus", raise_exception=True)
def delete_corpus(request: HttpRequest, slug: str) -> HttpResponse:
    corpus = get_object_or_404(Corpus, slug=slug)
    if request.method != "POST":
        return render(request, "exchange/delete_corpus.html", {"corpus": corpus})
    corpora.withdraw(corpus)
    messages.success(request, _("The corpus “%s” is deleted.") % corpus.name)
    return redirect("corpora")
