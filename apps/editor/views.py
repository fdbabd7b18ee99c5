"""The editor, the adjudication queue, and the two things that they post."""

from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from apps.accounts import drafts
from apps.accounts.access import MemberRequest, needs
from apps.accounts.models import User
from apps.accounts.ranks import Rank
from apps.annotation import decisions
from apps.annotation.models import AcceptedSense
from apps.browse.scope import scope_of
from apps.common.errors import UserError
from apps.editor import listing, suggestions
from apps.editor.filtering import criteria_of, filter_context, inventory_of
from apps.editor.listing import USES_ON_PAGE
from apps.editor.parameters import number
from apps.editor.posting import back, decisions_in, from_its_author
from apps.editor.sheet import sense_buttons, sheet, uses_of
from apps.jobs.models import Worker
from apps.lexicon.grammar.headwords import CLITICS
from apps.lexicon.models import Lemma, Occurrence
from apps.lexicon.queries.runs import occurrences_by_id
from apps.senses import services as senses
from apps.senses.models import Inventory


@needs(Rank.ANNOTATOR)
@never_cache
def editor(request: MemberRequest, lemma_id: int) -> HttpResponse:
    lemma, scope = get_object_or_404(Lemma, pk=lemma_id), scope_of(request)
    inventory, criteria = inventory_of(request, scope, lemma), criteria_of(request)
    show = request.GET.get("show", "open")
    page = listing.page_of(request, scope, lemma, inventory, show, criteria)
    uses = occurrences_by_id(page.ids)
    context = sheet(request, request.user, lemma, inventory, uses, mode="free") | {
        "scope": scope,
        "show": show,
        "inventories": list(Inventory.objects.all()),
        "after": page.after,
        "is_ranked": show in listing.RANKED,
        "waiting": page.waiting,
        "only_waits": page.waiting and not page.ids,
        "workers": Worker.objects.alive(),
    }
    context |= filter_context(scope, lemma, inventory, criteria)
    run: dict[str, str | int] = {
        "lemma": lemma.headword,
        "inventory": inventory.pk,
        "corpus": scope.corpora[0].pk if scope.slug else "",
        "method": "auto" if context["senses"] else "induce",
    }
    return render(request, "editor/lemma.html", context | {"run_query": urlencode(run)})


@needs(Rank.CURATOR)
@never_cache
def adjudication(request: MemberRequest) -> HttpResponse:
    disputed = AcceptedSense.objects.filter(disputed=True)
    if "item" in request.GET:  # a second look at one use, however it was settled
        disputed = AcceptedSense.objects.filter(pk=number(request.GET["item"]))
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
    lemma = Lemma.objects.get(pk=chosen["lemma"])
    inventory = Inventory.objects.get(pk=chosen["inventory"])
    uses = uses_of(disputed.filter(lemma=lemma, inventory=inventory).order_by("pk")[:USES_ON_PAGE])
    context = sheet(request, request.user, lemma, inventory, uses, mode="ruling")
    return render(request, "editor/adjudication.html", context | {"queue": queue, "chosen": chosen})


@drafts.kept_over_sign_in
@needs(Rank.ANNOTATOR)
@require_POST
@from_its_author
def decide(request: MemberRequest) -> HttpResponse:
    form = request.POST
    inventory = get_object_or_404(Inventory, pk=number(form.get("inventory")))
    wanted = decisions_in(form)
    try:
        outcomes = decisions.decide(request.user, inventory, wanted, ruling="ruling" in form)
    except UserError as error:
        outcomes = [decisions.Outcome(decision.key, None, error.message(_)) for decision in wanted]
    if drafts.wants_json(request):
        return JsonResponse({"outcomes": [_as_json(outcome, request.user) for outcome in outcomes]})
    refusals = {_(outcome.refusal) for outcome in outcomes if outcome.refusal}
    if not wanted:
        refusals.add(_("Tick at least one sentence first."))
    for refusal in refusals:
        messages.error(request, refusal)
    if refusals:
        drafts.keep(request)
    if saved := sum(not outcome.refusal for outcome in outcomes):
        messages.success(request, _("Sentences saved: %s.") % saved)
    return back(request)


@needs(Rank.ANNOTATOR)
@never_cache
def suggested(request: MemberRequest, lemma_id: int) -> HttpResponse:
    lemma = get_object_or_404(Lemma, pk=lemma_id)
    inventory = get_object_or_404(Inventory, pk=number(request.GET.get("inventory")))
    asked = [number(key) for key in request.GET.getlist("use")[:USES_ON_PAGE]]
    uses = Occurrence.objects.published().filter(lemma=lemma, key__in=asked)
    found, pending = suggestions.shown(lemma, inventory, list(uses.values_list("key", flat=True)))
    return JsonResponse({"suggestions": found, "pending": pending})


def _as_json(outcome: decisions.Outcome, user: User) -> dict[str, object]:
    refusal = outcome.refusal and _(outcome.refusal)
    state = outcome.assignment
    now = state and {
        "choice": state.choice,
        "revision": state.revision,
        "comment": state.comment,
        "wording": state.wording,
        "trace": state.suggestion,
        "mine": state.user_id == user.pk,  # the curators share one ruling
    }
    return {"key": str(outcome.key), "refusal": refusal, "state": now}


@drafts.kept_over_sign_in
@needs(Rank.ANNOTATOR)
@require_POST
@from_its_author
def propose(request: MemberRequest) -> HttpResponse:
    form = request.POST
    inventory = get_object_or_404(Inventory, pk=number(form.get("inventory")))
    lemma = get_object_or_404(Lemma, pk=number(form.get("lemma")))
    clitic = form.get("clitic", "") if form.get("clitic") in CLITICS else ""
    refusal = ""
    try:
        senses.propose(request.user, inventory, lemma, form.get("gloss", ""), clitic)
    except UserError as error:
        refusal = error.message(_)
    if drafts.wants_json(request):
        context = {"senses": sense_buttons(lemma, inventory)}
        buttons = render_to_string("editor/senses.html", context, request)
        return JsonResponse({"refusal": refusal, "senses": buttons})
    if refusal:
        messages.error(request, refusal)
        drafts.keep(request)
    return back(request)
