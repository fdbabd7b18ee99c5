"""The editor's tabs: which of a word's uses each lists, and how it is paged."""

from dataclasses import dataclass

from django.db.models import QuerySet

from apps.accounts.access import MemberRequest
from apps.accounts.models import User
from apps.annotation.queries.groups import Criteria, matching
from apps.annotation.queries.open_uses import decided_by, open_to
from apps.editor.parameters import number
from apps.lexicon.models import Lemma, Occurrence
from apps.lexicon.queries.scope import Scope
from apps.senses.models import Inventory
from apps.wsd import live

USES_ON_PAGE = 25
RANKED = ("uncertain", "confident")
REMEMBERED_LISTS = 5


@dataclass
class Page:
    ids: list[int]
    after: int | None  # the `after` of the next page, if there is one
    waiting: int = 0  # uses that a ranked list cannot place until a worker has rated them


def page_of(
    request: MemberRequest,
    scope: Scope,
    lemma: Lemma,
    inventory: Inventory,
    show: str,
    criteria: Criteria,
) -> Page:
    uses = matching(_uses(scope, request.user, lemma, inventory, show), scope, lemma, criteria)
    after = number(request.GET.get("after", "0"))
    if show not in RANKED:
        ids, has_more = _first(uses.filter(id__gt=after).order_by("id"))
        return Page(ids, ids[-1] if has_more else None)
    # Decisions take uses out of a ranked list and reorder the rest, so no offset or cursor holds.
    # Here `after` counts pages, and a page has the first uses that those before it did not show.
    name = f"{show} {lemma.pk} {inventory.pk} {scope.query} {criteria.mark}"
    lists = dict(request.session.get("ranked_lists", []))
    earlier = lists.pop(name, [])[:after]
    ranking = live.by_confidence(uses, lemma, inventory, only_confident=show == "confident")
    ids, has_more = _first(ranking.uses.exclude(id__in=[pk for page in earlier for pk in page]))
    lists[name] = [*earlier, ids]
    request.session["ranked_lists"] = list(lists.items())[-REMEMBERED_LISTS:]
    return Page(ids, len(earlier) + 1 if has_more else None, ranking.waiting)


def _first(uses: QuerySet[Occurrence]) -> tuple[list[int], bool]:
    ids = list(uses.values_list("id", flat=True)[: USES_ON_PAGE + 1])
    return ids[:USES_ON_PAGE], len(ids) > USES_ON_PAGE


def _uses(
    scope: Scope, user: User, lemma: Lemma, inventory: Inventory, show: str
) -> QuerySet[Occurrence]:
    if show == "mine":
        return decided_by(scope, user, lemma, inventory)
    if show == "open" or show in RANKED:
        return open_to(scope, user, lemma, inventory)
    return scope.uses().filter(lemma=lemma)
