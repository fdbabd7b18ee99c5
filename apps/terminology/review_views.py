"""The pages on which a team reviews candidates."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from apps.accounts.access import MemberRequest, needs
from apps.accounts.drafts import kept_over_sign_in
from apps.accounts.ranks import Rank
from apps.common.errors import UserError
from apps.common.notices import shown_errors
from apps.corpora.analysis.splitting import clean
from apps.senses.models import Inventory
from apps.senses.services import team_inventory
from apps.terminology import added_senses, forms, glossary, reviewing
from apps.terminology.models import Candidate, CandidateQuerySet, Collection, Review, TermChange
from apps.terminology.reviewing import EDITED, REVIEWED
from apps.terminology.views import team_collection

PAGE_SIZE = 25


@kept_over_sign_in
@needs(Rank.ANNOTATOR)
def candidates(request: MemberRequest, pk: int) -> HttpResponse:
    if "candidate" in request.POST:
        return _review(request)
    collection = team_collection(request, pk)
    form = forms.FilterForm(request.GET)
    chosen = _filtered(collection, form)
    # Pages start at a rank, so verdicts that take candidates out of a filter do not shift them.
    start = form.cleaned_data.get("start") or 1
    shown = list(chosen.filter(rank__gte=start)[: PAGE_SIZE + 1])
    earlier = chosen.filter(rank__lt=start).order_by("-rank").values_list("rank", flat=True)
    context = {
        "collection": collection,
        "form": form,
        "count": chosen.count(),
        "candidates": shown[:PAGE_SIZE],
        "previous": min(earlier[:PAGE_SIZE], default=None),
        "following": shown[PAGE_SIZE].rank if shown[PAGE_SIZE:] else None,
    }
    return render(request, "terminology/candidates.html", context)


def _filtered(collection: Collection, form: forms.FilterForm) -> CandidateQuerySet:
    form.is_valid()  # a filter that makes no sense is left out
    filters = form.cleaned_data
    chosen = Candidate.objects.filter(collection=collection)
    if term := clean(filters.get("term") or ""):
        chosen = glossary.mentioning(collection, term)
    if route := filters.get("route"):
        chosen = chosen.by_route(route)
    return chosen.filter(verdict=verdict) if (verdict := filters.get("verdict")) else chosen


def _review(request: MemberRequest) -> HttpResponse:
    form = forms.valid(forms.ReviewForm(request.POST))
    same = Candidate.objects.visible_to(request.user).filter(pk=form.cleaned_data["candidate"])
    given = form.given(REVIEWED)
    problem = ""
    if candidate := same.first():
        try:
            reviewing.review(request.user, candidate, form.cleaned_data["revision"], **given)
        except UserError as error:
            problem = error.message(_)
    typed = form.typed(EDITED)
    if not (candidate := same.first()):
        return render(request, "terminology/gone.html", {"typed": typed.values()}, status=404)
    context: dict[str, Any] = {"candidate": candidate, "problem": problem}
    if problem and typed:  # the other fields show what has been saved meanwhile
        context["draft"] = {field: getattr(candidate, field) for field in EDITED} | typed
    if "HX-Request" in request.headers:
        return render(request, "terminology/card.html", context)
    if problem:
        context["collection"] = candidate.collection
        return render(request, "terminology/candidate.html", context, status=409)
    # The verdict may have taken it out of the filter, and then the next one has its place.
    chosen = _filtered(candidate.collection, forms.FilterForm(request.GET))
    shown = chosen.filter(rank__gte=candidate.rank).first() or candidate
    return redirect(f"{request.get_full_path()}#c{shown.pk}")


@kept_over_sign_in
@needs(Rank.ANNOTATOR)
def candidate_page(request: MemberRequest, pk: int) -> HttpResponse:
    if "candidate" in request.POST:
        return _review(request)
    candidate = get_object_or_404(Candidate.objects.visible_to(request.user), pk=pk)
    context = {
        "collection": candidate.collection,
        "candidate": candidate,
        "reviews": candidate.reviews.select_related("reviewer"),
        "form": forms.SenseForm(),
        "senses": added_senses.senses_of(candidate),
    }
    return render(request, "terminology/candidate.html", context)


@needs(Rank.CURATOR)
@require_POST
def add_as_sense(request: MemberRequest, pk: int) -> HttpResponse:
    candidate = get_object_or_404(Candidate.objects.visible_to(request.user), pk=pk)
    with shown_errors(request):
        inventory = chosen_inventory(request)
        added_senses.add_candidate(request.user, candidate, inventory)
        messages.success(request, _("The definition is now a sense in “%s”.") % inventory.name)
    return redirect(candidate)


def chosen_inventory(request: MemberRequest) -> Inventory:
    return forms.valid(forms.SenseForm(request.POST)).cleaned_data["inventory"] or team_inventory()


@needs(Rank.ANNOTATOR)
def history(request: MemberRequest, pk: int) -> HttpResponse:
    collection, of_terms = team_collection(request, pk), request.GET.get("of") == "terms"
    reviews = Review.objects.filter(candidate__collection=collection).select_related("reviewer")
    changes = TermChange.objects.filter(term__collection=collection).shown()
    page = Paginator(changes if of_terms else reviews, 50).get_page(request.GET.get("page"))
    context = {"collection": collection, "page": page, "of_terms": of_terms}
    return render(request, "terminology/history.html", context)
