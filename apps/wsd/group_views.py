"""What a run made of one lemma, group by group. A curator can turn a group into a sense."""

from typing import Any

from django.contrib import messages
from django.db.models import Count, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from apps.accounts.access import MemberRequest, needs
from apps.accounts.ranks import Rank
from apps.lexicon.models import Lemma, Occurrence
from apps.notices import shown_errors
from apps.senses.models import Inventory, Sense
from apps.senses.services import team_inventory
from apps.wsd import home, services
from apps.wsd.forms import SenseForm
from apps.wsd.methods.catalogue import METHODS
from apps.wsd.models import Run, Suggestion
from apps.wsd.suggesting import uses_of

SHOWN = 20


@needs(Rank.CURATOR)
def groups(request: MemberRequest, pk: int, lemma_id: int) -> HttpResponse:
    run, lemma = get_object_or_404(Run, pk=pk), get_object_or_404(Lemma, pk=lemma_id)
    if request.method == "POST":
        _make_sense(request, lemma)
        return redirect("wsd-groups", pk, lemma_id)
    suggestions = Suggestion.objects.visible_to(request.user).filter(run=run, lemma=lemma)
    sizes = suggestions.values("sense", "label").annotate(size=Count("pk"))
    senses = Sense.objects.select_related("entry").in_bulk(
        suggestions.values_list("sense", flat=True).distinct()
    )
    wordnet = home.site_resources(run.method).wordnet if METHODS[run.method].needs_wordnet else None
    found = [
        {
            "sense": senses.get(group["sense"]),
            "label": group["label"],
            "synset": wordnet and wordnet.synsets.get(group["label"]),
            "size": group["size"],
            "uses": _surest(suggestions.filter(sense=group["sense"], label=group["label"]), lemma),
        }
        for group in sizes.order_by("-size", "label", "sense_id")
    ]
    context = {"run": run, "lemma": lemma, "groups": found, "inventories": Inventory.objects.all()}
    return render(request, "wsd/groups.html", context)


def _surest(suggestions: QuerySet[Suggestion], lemma: Lemma) -> list[dict[str, Any]]:
    chosen = list(suggestions.order_by("-confidence", "key")[:SHOWN])
    rows = uses_of(lemma).filter(key__in=[row.key for row in chosen]).select_related("sentence")
    uses = {use.key: use for use in rows}
    return [{"suggestion": row} | _parts(uses[row.key]) for row in chosen if row.key in uses]


def _parts(use: Occurrence) -> dict[str, Any]:
    sentence, position = use.sentence.plain, use.position
    words = list(map(str.__add__, sentence.forms, sentence.gaps()))
    return {
        "before": "".join(words[:position]),
        "word": words[position],
        "after": "".join(words[position + 1 :]),
    }


def _make_sense(request: MemberRequest, lemma: Lemma) -> None:
    form = SenseForm(request.POST)
    if not form.is_valid():
        messages.error(
            request, _("Write a gloss of up to 2,000 characters, and choose an inventory.")
        )
        return
    keys = [int(key) for key in request.POST.getlist("key") if key.isdecimal() and len(key) < 20]
    inventory = form.cleaned_data["inventory"] or team_inventory()
    with shown_errors(request):
        sense, count = services.make_sense(
            request.user, inventory, lemma, form.cleaned_data["gloss"], keys
        )
        text = _("Added “%(sense)s”. Checked uses that now have it: %(count)s of %(checked)s.")
        messages.success(request, text % {"sense": sense, "count": count, "checked": len(keys)})
