"""Reading a collection's texts, and marking a sentence as a definition."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from apps.accounts.access import MemberRequest, needs
from apps.accounts.drafts import kept_over_sign_in
from apps.accounts.ranks import Rank
from apps.common.errors import UserError
from apps.corpora.analysis.splitting import clean
from apps.terminology import forms, glossary, reviewing
from apps.terminology.models import Candidate, Sentence
from apps.terminology.reviewing import EDITED
from apps.terminology.views import team_collection

SENTENCES_SHOWN = 100


@needs(Rank.ANNOTATOR)
def text_page(request: MemberRequest, pk: int, text: int) -> HttpResponse:
    collection = team_collection(request, pk)
    chosen = get_object_or_404(collection.texts.defer("content"), pk=text)
    form = forms.SearchForm(request.GET)
    sentences = Sentence.objects.filter(text=chosen).order_by("position")
    if words := form.words():
        sentences = sentences.containing(words)
    page = Paginator(sentences, SENTENCES_SHOWN).get_page(request.GET.get("page"))
    defined = glossary.terms_defined_by(collection, page)
    context = {
        "collection": collection,
        "text": chosen,
        "form": form,
        "page": page,
        "rows": [(sentence, defined[sentence.words]) for sentence in page],
    }
    return render(request, "terminology/text.html", context)


@kept_over_sign_in
@needs(Rank.ANNOTATOR)
def mark_sentence(request: MemberRequest, pk: int, fingerprint: str) -> HttpResponse:
    """A sentence's address is made of its words, so that it outlasts a new run."""
    collection, form = team_collection(request, pk), forms.RevisionForm(request.POST)
    typed, problem = form.typed(EDITED), ""
    if not (sentence := collection.sentences.filter(fingerprint=fingerprint).first()):
        return render(request, "terminology/gone.html", {"typed": typed.values()}, status=404)
    if form.is_valid():
        try:
            marked = reviewing.mark(
                request.user, sentence, form.cleaned_data["revision"], **form.given(EDITED)
            )
            return redirect(marked.defined_term or marked)
        except UserError as error:
            problem = error.message(_)
    name = clean(request.POST.get("term", request.GET.get("term", "")))
    candidate = reviewing.candidate_for(sentence, name)
    if name and request.method == "GET" and not candidate.defines_id:
        typed = _drafted_for(name, candidate)
    context = {
        "collection": collection,
        "sentence": sentence,
        "text_page": (sentence.position - 1) // SENTENCES_SHOWN + 1,
        "candidate": candidate,
        "defined": glossary.terms_defined_by(collection, [sentence])[sentence.words],
        "draft": {field: getattr(candidate, field) for field in EDITED} | typed,
        "problem": problem,
    }
    return render(request, "terminology/mark.html", context, status=409 if problem else 200)


def _drafted_for(name: str, candidate: Candidate) -> dict[str, str]:
    """A genus that was suggested for another term is no genus of this one."""
    draft = {"term": name}
    if name.lower() != candidate.search_term:
        draft["genus"] = ""
    for field, phrase in draft.items():
        candidate.highlight(field, phrase)
    return draft
