"""What a run made of one lemma, group by group. A curator can turn a group into a sense."""

from typing import Any

from django.contrib import messages
from django.db.models import Count, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from apps.accounts import drafts
from apps.accounts.access import MemberRequest, needs
from apps.accounts.ranks import Rank
from apps.common.notices import shown_errors
from apps.lexicon.models import Lemma, Occurrence
from apps.senses.home import site_wordnet
from apps.senses.models import Inventory, Sense
from apps.senses.services import TEAM_INVENTORY, team_inventory
from apps.wsd import services
from apps.wsd.forms import SenseForm
from apps.wsd.methods.catalogue import METHODS
from apps.wsd.models import Run, Suggestion

SHOWN = 20
SHOWN_ALONE = 500  # on a group's own page


@drafts.kept_over_sign_in
@needs(Rank.CURATOR)
def groups(request: MemberRequest, pk: int, lemma_id: int) -> HttpResponse:
    run, lemma = get_object_or_404(Run, pk=pk), get_object_or_404(Lemma, pk=lemma_id)
    suggestions = Suggestion.objects.visible_to(request.user).filter(run=run, lemma=lemma)
    if request.method == "POST" and not run.gives_senses:
        with shown_errors(request):
            if _make_sense(request, lemma, suggestions):
                return redirect("wsd-groups", pk, lemma_id)
    typed = request.POST
    most = SHOWN
    if label := request.GET.get("group"):
        suggestions, most = suggestions.filter(label=label), SHOWN_ALONE
    sizes = suggestions.values("sense", "label").annotate(size=Count("pk"))
    senses = Sense.objects.select_related("entry").in_bulk(
        suggestions.values_list("sense", flat=True).distinct()
    )
    wordnet = site_wordnet() if METHODS[run.method].needs_wordnet else None
    found = [
        {
            "sense": senses.get(group["sense"]),
            "label": group["label"],
            "synset": wordnet and wordnet.synsets.get(group["label"]),
            "size": group["size"],
            "uses": _surest(suggestions.filter(sense=group["sense"], label=group["label"]), most),
            "typed": typed if typed.get("group") == group["label"] else None,
        }
        for group in sizes.order_by("-size", "label", "sense_id")
    ]
    inventories = list(Inventory.objects.all())
    if all(inventory.by_model for inventory in inventories):
        inventories.insert(0, Inventory(name=TEAM_INVENTORY))
    context = {
        "run": run,
        "lemma": lemma,
        "groups": found,
        "inventories": inventories,
        "unticked": set(typed.getlist("shown")) - set(typed.getlist("key")),
    }
    return render(request, "wsd/groups.html", context)


def _surest(suggestions: QuerySet[Suggestion], most: int) -> list[dict[str, Any]]:
    chosen = list(suggestions.order_by("-confidence", "key")[:most])
    rows = Occurrence.objects.published().filter(key__in=[row.key for row in chosen])
    uses = {use.key: use for use in rows.select_related("sentence__document")}
    return [
        {"suggestion": row, "key": str(row.key)} | _parts(uses[row.key])
        for row in chosen
        if row.key in uses
    ]


def _parts(use: Occurrence) -> dict[str, Any]:
    sentence, position = use.sentence.plain, use.position
    words = list(map(str.__add__, sentence.forms, sentence.gaps()))
    return {
        "sentence": use.sentence,
        "before": "".join(words[:position]),
        "word": words[position],
        "after": "".join(words[position + 1 :]),
    }


def _make_sense(request: MemberRequest, lemma: Lemma, suggestions: QuerySet[Suggestion]) -> bool:
    form = SenseForm(request.POST)
    if not form.is_valid():
        for errors in form.errors.values():
            messages.error(request, str(errors[0]))
        return False
    values = form.cleaned_data
    group = suggestions.filter(label=values["group"]).values_list("key", flat=True)
    checked = set(values["key"])
    unseen = set(group) - set(values["shown"]) - checked
    inventory = values["inventory"] or team_inventory()
    sense, count = services.make_sense(
        request.user, inventory, lemma, values["gloss"], checked, unseen
    )
    added = _("Added “%(sense)s”. Uses that now have it: %(count)s of %(all)s.")
    seen_by = _("Every visitor sees it") if inventory.public else _("Only members see it")
    facts = {"sense": sense, "count": count, "all": len(checked) + len(unseen)}
    messages.success(request, f"{added % facts} {seen_by}: {inventory}.")
    return True
