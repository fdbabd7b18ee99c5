from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from apps.accounts.models import rank_of
from apps.accounts.ranks import Rank
from apps.annotation import pairing
from apps.annotation.queries.inventories import unused_words_of, uses_with_a_sense, words_of
from apps.browse.index_views import LEMMAS_ON_PAGE
from apps.browse.scope import scope_of
from apps.senses.models import Inventory, Sense


def inventory_index(request: HttpRequest) -> HttpResponse:
    senses = dict(Sense.objects.usable().values_list("entry__inventory").annotate(Count("pk")))
    rows = [
        (inventory, senses.get(inventory.pk, 0))
        for inventory in Inventory.objects.visible_to(request.user)
    ]
    return render(request, "browse/inventories.html", {"rows": rows})


def inventory_detail(request: HttpRequest, slug: str) -> HttpResponse:
    inventory = get_object_or_404(Inventory.objects.visible_to(request.user), slug=slug)
    scope = scope_of(request)
    words = words_of(scope, inventory) + unused_words_of(scope, inventory, request.user)
    page = Paginator(words, LEMMAS_ON_PAGE // 2).get_page(request.GET.get("page"))
    accepted = uses_with_a_sense(scope, request.user, inventory, [word.id for word in page])
    is_curator = rank_of(request.user) >= Rank.CURATOR
    context = {
        "scope": scope,
        "inventory": inventory,
        "unpaired": pairing.waiting(inventory).count() if is_curator else 0,
        "page": page,
        "rows": [word._replace(uses=accepted.get(word.id, 0), out_of=word.uses) for word in page],
        "entry_query": scope.query_with(group="senses", inventory=slug),
    }
    return render(request, "browse/inventory.html", context)
