"""The pages on which a team works on terms."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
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
from apps.common.spreadsheets import csv_lines
from apps.corpora.analysis.splitting import clean
from apps.terminology import added_senses, forms, glossary, merging, reviewing, term_work
from apps.terminology.formats.glossaries import LIST_MARK
from apps.terminology.models import Candidate, Collection, Term
from apps.terminology.review_views import chosen_inventory
from apps.terminology.term_work import EDITED
from apps.terminology.views import team_collection

TERMS_SHOWN = 50
USES_SHOWN = 15
CANDIDATES_SHOWN = 8
CHANGES_SHOWN = 20
SIMILAR_SHOWN = 20
COLUMNS = ("term", "lemmas", "frequency", "score", "verdict", "definition", "synonyms", "english")


def _team_term(request: MemberRequest, pk: int) -> Term:
    terms = Term.objects.visible_to(request.user).with_uses()
    return get_object_or_404(terms.select_related("collection"), pk=pk)


@kept_over_sign_in
@needs(Rank.ANNOTATOR)
def terms(request: MemberRequest, pk: int) -> HttpResponse:
    collection = team_collection(request, pk)
    if "verdict" in request.POST:
        return _judge(request, collection)
    form = forms.TermFilterForm(request.GET)
    chosen = form.chosen()
    # Pages start at a term, so verdicts that take terms out of a filter do not shift them.
    page = glossary.page_of(collection, chosen, form.cleaned_data.get("start"), TERMS_SHOWN)
    context = {
        "collection": collection,
        "form": form,
        "count": glossary.terms_of(collection, chosen).count(),
        "page": page,
        "rows": zip(page.terms, glossary.entries(page.terms), strict=True),
    }
    return render(request, "terminology/terms.html", context)


def _judge(request: MemberRequest, collection: Collection) -> HttpResponse:
    given = forms.valid(forms.TermRowForm(request.POST)).cleaned_data
    same, problem = collection.terms.with_uses().filter(pk=given["row"]), ""
    if not (term := same.first()):
        return render(request, "terminology/gone.html", {"is_term": True}, status=404)
    try:
        term_work.change_term(request.user, term, given["revision"], verdict=given["verdict"])
    except UserError as error:
        problem = error.message(_)
    term = get_object_or_404(same)
    if "HX-Request" in request.headers:
        context = {"term": term, "entry": glossary.entry_of(term), "problem": problem}
        return render(request, "terminology/term_row.html", context)
    if problem:
        messages.error(request, problem)
        return redirect(term)
    # The verdict may have taken it out of the filter, and then the next one has its place.
    shown = glossary.page_of(
        collection, forms.TermFilterForm(request.GET).chosen(), term.pk, 1
    ).terms
    return redirect(f"{request.get_full_path()}#t{(shown[0] if shown else term).pk}")


@needs(Rank.ANNOTATOR)
def download_terms(request: MemberRequest, pk: int) -> HttpResponseBase:
    collection, chosen = team_collection(request, pk), forms.TermFilterForm(request.GET).chosen()
    name = f"{slugify(collection.name) or 'glossary'}-terms.csv"
    return attachment(request, name, _terms_file, collection, chosen)


def _terms_file(collection: Collection, chosen: glossary.TermFilter) -> Iterator[str]:
    found = list(glossary.terms_of(collection, chosen))
    rows = (
        (
            *(term.form, term.lemmas, term.use_count, term.score, term.verdict),
            LIST_MARK.join(definition.text for definition in entry.definitions),
            LIST_MARK.join(entry.synonyms),
            entry.english,
        )
        for term, entry in zip(found, glossary.entries(found), strict=True)
    )
    return csv_lines(chain([COLUMNS], rows))


@kept_over_sign_in
@needs(Rank.ANNOTATOR)
def add_term(request: MemberRequest, pk: int) -> HttpResponse:
    collection = team_collection(request, pk)
    form = forms.NewTermForm(request.POST or None, initial={"term": request.GET.get("term")})
    context: dict[str, Any] = {"collection": collection, "form": form}
    if form.is_valid():
        name = clean(form.cleaned_data["term"])
        try:
            term = term_work.add_term(request.user, collection, name, apart="apart" in request.POST)
            messages.success(request, _("The term “%s” is in the glossary.") % term.form)
            return redirect(term)
        except term_work.KnownTerm as error:
            if error.term.form == name or "apart" in request.POST:
                messages.warning(request, error.message(_))
                return redirect(error.term)
            context["known"] = error.term
        except UserError as error:
            form.add_error("term", error.message(_))
    return render(request, "terminology/add_term.html", context)


@kept_over_sign_in
@needs(Rank.ANNOTATOR)
def term_page(request: MemberRequest, pk: int) -> HttpResponse:
    if "revision" in request.POST:
        return _edit(request, pk)
    return render(request, "terminology/term.html", _term_context(request, pk))


def _edit(request: MemberRequest, pk: int) -> HttpResponse:
    form = forms.valid(forms.RevisionForm(request.POST))
    typed, problem = form.typed(EDITED), ""
    same = Term.objects.visible_to(request.user).filter(pk=pk)
    if term := same.first():
        changes = typed | form.given(["verdict"])
        try:
            term_work.change_term(request.user, term, form.cleaned_data["revision"], **changes)
            return redirect(request.get_full_path())
        except UserError as error:
            problem = error.message(_)
    if not (term := same.first()):
        context: dict[str, Any] = {"typed": typed.values(), "is_term": True}
        return render(request, "terminology/gone.html", context, status=404)
    # The other fields show what has been saved meanwhile.
    draft = {field: getattr(term, field) for field in EDITED} | typed
    context = _term_context(request, pk) | {
        "problem": problem,
        "draft": draft,
        "typed": typed.values(),
    }
    return render(request, "terminology/term.html", context, status=409)


def _term_context(request: MemberRequest, pk: int) -> dict[str, Any]:
    term = _team_term(request, pk)
    variant = clean(request.GET.get("variant", ""))
    uses = glossary.uses_of(term, variant).select_related("sentence__text")
    uses = uses.defer("sentence__text__content", "sentence__search_words")
    return {
        "collection": term.collection,
        "term": term,
        "entry": glossary.entry_of(term),
        "in_glossary": Term.objects.in_glossary().filter(pk=pk).exists(),
        "candidates": glossary.candidates_of(term)[:CANDIDATES_SHOWN],
        "variants": glossary.variants_of(term),
        "variant": variant,
        "following": glossary.next_undefined(term),
        "merged": term.merged.with_uses(),
        "page": Paginator(uses, USES_SHOWN).get_page(request.GET.get("page")),
        "changes": term.changes.shown()[:CHANGES_SHOWN],
        "senses": added_senses.senses_of(term),
        "form": forms.SenseForm(),
    }


@needs(Rank.ANNOTATOR)
@require_POST
def choose_definition(request: MemberRequest, pk: int) -> HttpResponse:
    term, given = _team_term(request, pk), forms.valid(forms.ChoiceForm(request.POST)).cleaned_data
    candidate = Candidate(pk=given["candidate"])
    with shown_errors(request):
        reviewing.choose(
            request.user, term, given["revision"], candidate, given["candidate_revision"]
        )
    return redirect(term)


@needs(Rank.ANNOTATOR)
def merge(request: MemberRequest, pk: int) -> HttpResponse:
    term = _team_term(request, pk)
    if request.method == "POST":
        with shown_errors(request):
            return redirect(_merge(request, term))
        return redirect(request.get_full_path())
    if term.head:
        return redirect(term)
    form = forms.SearchForm(request.GET)
    context = {
        "collection": term.collection,
        "term": term,
        "form": form,
        "others": glossary.similar_terms(term, form.words(), SIMILAR_SHOWN),
    }
    return render(request, "terminology/merge.html", context)


def _merge(request: MemberRequest, term: Term) -> Term:
    given = forms.valid(forms.MergeForm(request.POST)).cleaned_data
    other = _team_term(request, given["other"])
    going, staying = (other, given["other_revision"]), (term, given["revision"])
    if given["keep"] == "other":
        going, staying = staying, going
    head = merging.merge(request.user, *going, *staying, as_synonym=given["as_synonym"])
    names = {"term": going[0].form, "head": head.form}
    messages.success(request, _("“%(term)s” is merged into “%(head)s”.") % names)
    return head


@needs(Rank.ANNOTATOR)
@require_POST
def unmerge(request: MemberRequest, pk: int) -> HttpResponse:
    term, form = _team_term(request, pk), forms.valid(forms.RevisionForm(request.POST))
    with shown_errors(request):
        merging.unmerge(request.user, term, form.cleaned_data["revision"])
        messages.success(request, _("“%s” is a term of its own again.") % term.form)
    return redirect(term)


@needs(Rank.CURATOR)
@require_POST
def add_as_sense(request: MemberRequest, pk: int) -> HttpResponse:
    term = _team_term(request, pk)
    with shown_errors(request):
        inventory = chosen_inventory(request)
        added_senses.add_term(request.user, term, inventory)
        messages.success(request, _("The definition is now a sense in “%s”.") % inventory.name)
    return redirect(term)
