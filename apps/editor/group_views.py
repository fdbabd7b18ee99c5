"""Annotating by pattern: a word's groups of like uses, the preview of one, and its undoing."""

from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.db.models import Exists, OuterRef
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from apps.accounts import drafts
from apps.accounts.access import MemberRequest, needs
from apps.accounts.ranks import Rank
from apps.annotation import batches
from apps.annotation.decisions import MOST_AT_ONCE
from apps.annotation.models import Batch, SenseAssignment
from apps.annotation.queries import groups
from apps.annotation.queries.groups import Criteria, Group
from apps.annotation.queries.previews import preview, within_reach
from apps.browse.frames import Example
from apps.browse.scope import scope_of
from apps.browse.sentences import role_marks
from apps.common.errors import UserError, gettext_noop
from apps.common.notices import shown_errors
from apps.editor.filtering import criteria_of, filter_context, inventory_of
from apps.editor.parameters import number
from apps.editor.posting import back, from_its_author
from apps.editor.sheet import entry_address, sense_buttons
from apps.lexicon.grammar.wording import as_text
from apps.lexicon.models import Lemma, Occurrence
from apps.lexicon.queries.scope import Scope
from apps.senses.models import Inventory, Sense

UNDO_TIME = timedelta(hours=1)  # for the key; an older batch is undone from the history
LISTED_GROUPS = 50


@dataclass
class Walk:
    """An annotator's way through a word's groups. The address carries it."""

    request: MemberRequest
    scope: Scope
    lemma: Lemma
    inventory: Inventory
    criteria: Criteria  # of the group in hand
    passed: list[str]  # the marks of groups that were too mixed

    @classmethod
    def of(cls, request: MemberRequest, lemma_id: int) -> "Walk":
        lemma, scope = get_object_or_404(Lemma, pk=lemma_id), scope_of(request)
        inventory, criteria = inventory_of(request, scope, lemma), criteria_of(request)
        return cls(
            request, scope, lemma, inventory, criteria, request.GET.get("passed", "").split()
        )

    def address(self, **parameters: str) -> str:
        if self.passed:
            parameters["passed"] = " ".join(self.passed)
        query = self.scope.query_with(inventory=self.inventory.slug, **parameters)
        return reverse("groups", args=[self.lemma.pk]) + query

    def groups(self) -> list[Group]:
        uses = within_reach(self.scope, self.request.user, self.lemma, self.inventory)
        return groups.groups_of(uses, self.scope, self.lemma)

    def context(self) -> dict[str, Any]:
        standing = SenseAssignment.objects.filter(
            batch=OuterRef("pk"), item__lemma=self.lemma, item__inventory=self.inventory
        )
        recent = Batch.objects.filter(user=self.request.user, time__gt=timezone.now() - UNDO_TIME)
        return filter_context(self.scope, self.lemma, self.inventory, self.criteria) | {
            "scope": self.scope,
            "lemma": self.lemma,
            "inventory": self.inventory,
            "entry_address": entry_address(self.lemma, self.inventory, self.scope),
            "address": self.request.get_full_path(),
            "overview": self.address(),
            "onward": self.address(go="on"),
            "batch": recent.filter(Exists(standing)).with_summary().order_by("pk").last(),
        }


@needs(Rank.ANNOTATOR)
@never_cache
def by_pattern(request: MemberRequest, lemma_id: int) -> HttpResponse:
    walk = Walk.of(request, lemma_id)
    if walk.criteria.given:
        return _preview(walk)
    found = walk.groups()
    following = groups.next_group(found, walk.passed)
    if following and "go" in request.GET:
        return redirect(walk.address(**following.criteria.given))
    undecided = within_reach(walk.scope, request.user, walk.lemma, walk.inventory)
    count = undecided[: groups.MOST_GROUPED + 1].count()
    context = walk.context() | {
        "groups": found[:LISTED_GROUPS],
        "following": following,
        "undecided": min(count, groups.MOST_GROUPED),
        "has_more": count > groups.MOST_GROUPED,
    }
    return render(request, "editor/groups.html", context)


def _preview(walk: Walk) -> HttpResponse:
    request, scope, lemma, criteria = walk.request, walk.scope, walk.lemma, walk.criteria
    with_decided = request.GET.get("show") == "all"
    reach = within_reach(scope, request.user, lemma, walk.inventory, with_decided=with_decided)
    uses = groups.matching(reach, scope, lemma, criteria)
    rows = preview(uses, request.user, walk.inventory)
    typed = drafts.take(request) or QueryDict()
    left_out = set(typed.getlist("shown")) - set(typed.getlist("use"))
    whole = [group for group in walk.groups() if group.criteria == criteria]
    context = walk.context() | {
        "parts": groups.pattern_parts(scope, lemma, criteria.pattern),
        "rows": [(row, _example(row.use, scope), str(row.use.key) in left_out) for row in rows],
        "count": uses.count() if len(rows) == MOST_AT_ONCE else len(rows),
        "with_decided": with_decided,
        "by_filler": whole[0].by_filler if whole else [],
        "senses": sense_buttons(lemma, walk.inventory),
        "typed": typed,
        "skipping": replace(walk, passed=[*walk.passed, criteria.mark]).address(go="on"),
        "singly": scope.query_with(inventory=walk.inventory.slug, **criteria.given),
    }
    return render(request, "editor/group.html", context)


def _example(use: Occurrence, scope: Scope) -> Example:
    return Example(use, scope.corpus_of(use), role_marks(use))


@drafts.kept_over_sign_in
@needs(Rank.ANNOTATOR)
@require_POST
@from_its_author
def give(request: MemberRequest, lemma_id: int) -> HttpResponse:
    walk, form = Walk.of(request, lemma_id), request.POST
    senses = Sense.objects.filter(entry__inventory=walk.inventory)
    sense = get_object_or_404(senses, pk=number(form.get("choice")))
    keys = [number(key) for key in form.getlist("use")]
    replacing, odd_ones = _by_key(form, "replace"), _by_key(form, "odd")
    with shown_errors(request):
        if not keys and not replacing:
            raise UserError(gettext_noop("Tick at least one sentence first."))
        given = batches.give(request.user, sense, keys, replacing, _description(walk), odd_ones)
        for cause, count in given.causes.items():
            messages.warning(request, f"{_('Left out: %s.') % count} {_(cause)}")
        if given.uses or not given.refusals:
            return redirect(walk.address(go="on"))
    drafts.keep(request)
    return back(request)


def _by_key(form: QueryDict, name: str) -> dict[int, int]:
    """From fields that hold a use's key, a colon and a number."""
    pairs = (pair.partition(":") for pair in form.getlist(name))
    return {number(key): number(value) for key, _colon, value in pairs}


def _description(walk: Walk) -> str:
    pattern, form, filler = walk.criteria
    words = as_text(groups.pattern_parts(walk.scope, walk.lemma, pattern))
    return " · ".join(
        filter(None, [words, f"{filler} ({form})" if form and filler else form or filler])
    )


@drafts.kept_over_sign_in
@needs(Rank.ANNOTATOR)
@require_POST
@from_its_author
def undo(request: MemberRequest, pk: int) -> HttpResponse:
    batch = get_object_or_404(Batch.objects.visible_to(request.user), pk=pk)
    count = batches.undo(request.user, batch)
    messages.success(request, _("Decisions undone: %s.") % count)
    return back(request)
