"""The editor, the adjudication queue, and the two things that they post."""

from django.contrib import messages
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from apps.accounts.access import MemberRequest, needs
from apps.accounts.ranks import Rank
from apps.annotation import decisions
from apps.annotation.models import Item, SenseAssignment
from apps.browse.runs import occurrences_by_id
from apps.browse.scope import Scope
from apps.browse.senses import inventories_of
from apps.editor import suggestions
from apps.editor.parameters import number
from apps.editor.sheet import sense_buttons, sheet, uses_of
from apps.errors import UserError
from apps.lexicon.models import Lemma, Occurrence
from apps.notices import shown_errors
from apps.senses import services as senses
from apps.senses.models import Inventory
from apps.wsd import live

USES_ON_PAGE = 25


@needs(Rank.ANNOTATOR)
@never_cache
def editor(request: MemberRequest, lemma_id: int) -> HttpResponse:
    lemma, scope = get_object_or_404(Lemma, pk=lemma_id), Scope(request)
    inventories = list(Inventory.objects.all())
    if slug := request.GET.get("inventory"):
        inventory = get_object_or_404(Inventory, slug=slug)
    else:
        real = [one for one in inventories if not one.by_model]
        inventory = (
            next(iter(inventories_of(lemma, request.user) or real), None) or senses.team_inventory()
        )
    items = Item.objects.filter(inventory=inventory, key=OuterRef("key"))
    mine = Exists(
        SenseAssignment.objects.standing().filter(
            item=OuterRef("pk"), user=request.user, is_ruling=False
        )
    )
    uses = Occurrence.objects.published(scope.corpora).filter(lemma=lemma)
    show = request.GET.get("show", "open")
    if show == "mine":
        uses = uses.filter(
            key__in=Item.objects.filter(mine, inventory=inventory, lemma=lemma).values("key")
        )
    elif show in ("open", "uncertain", "confident"):
        uses = uses.exclude(Exists(items.filter(~Q(verdict="") | Q(campaign__closed=False) | mine)))
    after: QuerySet[Occurrence] = uses.filter(
        id__gt=number(request.GET.get("after", "0"))
    ).order_by("id")
    if show in ("uncertain", "confident"):
        after = live.by_confidence(uses, lemma, inventory, only_confident=show == "confident")
    ids = list(after.values_list("id", flat=True)[: USES_ON_PAGE + 1])
    context = sheet(
        request, request.user, lemma, inventory, occurrences_by_id(ids[:USES_ON_PAGE]), mode="free"
    )
    context |= {
        "scope": scope,
        "show": show,
        "inventories": inventories,
        "after": ids[-2] if ids[USES_ON_PAGE:] else None,
    }
    return render(request, "editor/lemma.html", context)


@needs(Rank.CURATOR)
@never_cache
def adjudication(request: MemberRequest) -> HttpResponse:
    disputed = Item.objects.filter(disputed=True)
    if "item" in request.GET:  # a second look at one use, however it was settled
        disputed = Item.objects.filter(pk=number(request.GET["item"]))
    waiting = disputed.values("inventory", "inventory__name", "lemma", "lemma__headword").annotate(
        count=Count("pk")
    )
    queue = list(waiting.order_by("inventory__by_model", "lemma__sort_key", "inventory")[:200])
    if not queue:
        return render(request, "editor/nothing_to_adjudicate.html")
    chosen = next(
        (row for row in queue if f"{row['inventory']}-{row['lemma']}" == request.GET.get("word")),
        queue[0],
    )
    lemma, inventory = (
        Lemma.objects.get(pk=chosen["lemma"]),
        Inventory.objects.get(pk=chosen["inventory"]),
    )
    uses = uses_of(disputed.filter(lemma=lemma, inventory=inventory).order_by("pk")[:USES_ON_PAGE])
    context = sheet(request, request.user, lemma, inventory, uses, mode="ruling")
    return render(request, "editor/adjudication.html", context | {"queue": queue, "chosen": chosen})


@needs(Rank.ANNOTATOR)
@require_POST
def decide(request: MemberRequest) -> HttpResponse:
    form = request.POST
    inventory = get_object_or_404(Inventory, pk=number(form.get("inventory")))
    choice = None if form.get("choice", "comment") == "comment" else form["choice"]
    # An empty box beside a sense leaves the comments as they are.
    comment = form.get("comment", "") if choice is None else form.get("comment") or None
    choices = dict.fromkeys(form.getlist("use"), choice)
    if choice in ("suggested", "confident"):  # as the page showed them, which may be older
        keys = form.getlist("use" if choice == "suggested" else "confident")
        choices = {key: seen for key in keys if (seen := form.get(f"suggestion-{key}"))}
    wanted = [
        decisions.Decision(number(key), chosen, number(form.get(f"revision-{key}", "0")), comment)
        for key, chosen in choices.items()
    ]
    try:
        outcomes = decisions.decide(request.user, inventory, wanted, ruling="ruling" in form)
    except UserError as error:
        outcomes = [decisions.Outcome(decision.key, None, error.message(_)) for decision in wanted]
    if _wants_json(request):
        return JsonResponse({"outcomes": [_as_json(outcome) for outcome in outcomes]})
    for refusal in {outcome.refusal for outcome in outcomes} - {""}:
        messages.error(request, _(refusal))
    if saved := sum(not outcome.refusal for outcome in outcomes):
        messages.success(request, _("Sentences saved: %s.") % saved)
    if not wanted:
        messages.error(request, _("Tick at least one sentence first."))
    return _back(request)


@needs(Rank.ANNOTATOR)
@never_cache
def suggested(request: MemberRequest, lemma_id: int) -> HttpResponse:
    lemma = get_object_or_404(Lemma, pk=lemma_id)
    inventory = get_object_or_404(Inventory, pk=number(request.GET.get("inventory")))
    asked = [number(key) for key in request.GET.getlist("use")[:USES_ON_PAGE]]
    uses = Occurrence.objects.published().filter(lemma=lemma, key__in=asked)
    found, pending = suggestions.shown(lemma, inventory, list(uses.values_list("key", flat=True)))
    return JsonResponse({"suggestions": found, "pending": pending})


def _as_json(outcome: decisions.Outcome) -> dict[str, object]:
    refusal = outcome.refusal and _(outcome.refusal)
    state = outcome.assignment
    now = state and {
        "choice": state.choice,
        "revision": state.revision,
        "comment": state.comment,
        "wording": state.wording,
    }
    return {"key": str(outcome.key), "refusal": refusal, "state": now}


@needs(Rank.ANNOTATOR)
@require_POST
def propose(request: MemberRequest) -> HttpResponse:
    inventory = get_object_or_404(Inventory, pk=number(request.POST.get("inventory")))
    lemma = get_object_or_404(Lemma, pk=number(request.POST.get("lemma")))
    clitic = request.POST.get("clitic", "")
    with shown_errors(request):
        senses.propose(
            request.user,
            inventory,
            lemma,
            request.POST.get("gloss", ""),
            clitic if clitic in ("se", "si") else "",
        )
    if "HX-Request" in request.headers and messages.get_messages(request):
        return HttpResponseClientRefresh()
    if "HX-Request" in request.headers:
        return render(request, "editor/senses.html", {"senses": sense_buttons(lemma, inventory)})
    return _back(request)


def _wants_json(request: HttpRequest) -> bool:
    return request.get_preferred_type(["text/html", "application/json"]) == "application/json"


def _back(request: HttpRequest) -> HttpResponse:
    address = request.POST.get("next", "")
    return redirect(
        address
        if address[:1] == "/" and url_has_allowed_host_and_scheme(address, None)
        else "campaigns"
    )
