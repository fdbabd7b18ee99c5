"""A curator marks the slots of a sense's pattern, starting from what the corpus shows."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from apps.accounts import drafts
from apps.accounts.access import MemberRequest, needs
from apps.accounts.ranks import Rank
from apps.annotation.queries.slots import RoleCounts
from apps.browse.scope import scope_of
from apps.common.errors import UserError
from apps.editor.parameters import number
from apps.editor.sheet import entry_address
from apps.editor.slot_forms import SlotsForm
from apps.lexicon.grammar.known_forms import KNOWN_FORMS
from apps.lexicon.models import Lemma, Role
from apps.senses.formats.patterns import PatternRecord, SlotRecord
from apps.senses.models import Sense
from apps.senses.pattern_services import patterns_revision, save_pattern


@drafts.kept_over_sign_in
@needs(Rank.CURATOR)
def slots(request: MemberRequest, pk: int, lemma_id: int) -> HttpResponse:
    lemma, scope = get_object_or_404(Lemma, pk=lemma_id), scope_of(request)
    sense = get_object_or_404(Sense.objects.of(lemma), pk=pk)
    counts = RoleCounts(sense, scope)
    revision = patterns_revision(sense)  # first, so that it is never newer than the patterns
    patterns = sense.patterns.in_bulk()
    asked = request.GET.get("pattern")  # one that the sense does not have is a new one
    chosen = patterns.get(number(asked) if asked else next(iter(patterns), 0))
    roles = Role.objects.in_bulk(field_name="code")
    offered = [
        SlotRecord(
            code,
            counts.commonest_forms(code),
            "" if patterns else counts.suggested_status(roles[code]),
        )
        for code in sorted(roles, key=lambda code: -counts.uses[code])
    ]
    form = SlotsForm(request.POST or None, chosen.record if chosen else PatternRecord(), offered)
    seen = number(form.data.get("revision", "0")) if form.is_bound else revision
    if request.method == "POST" and form.is_valid():
        try:
            # The same marks again, as from a double click, are no conflict.
            standing = [chosen.record] if chosen else [None, *sense.pattern_records]
            if form.pattern not in standing:
                save_pattern(request.user, sense, form.pattern, seen, chosen.pk if chosen else None)
            return redirect(
                f"{entry_address(lemma, sense.entry.inventory, scope)}#sense-{sense.pk}"
            )
        except UserError as error:
            messages.error(request, error.message(_))
    rows = [
        (
            slot,
            roles.get(slot.role),
            counts.uses[slot.role],
            form[f"status-{name}"],
            form[f"forms-{name}"],
        )
        for name, slot in form.slots.items()
    ]
    context = {
        "lemma": lemma,
        "sense": sense,
        "total": counts.total,
        "rows": rows,
        "patterns": patterns.values(),
        "chosen": chosen,
        "known_forms": KNOWN_FORMS,
        "is_thin": counts.is_thin,
        "is_stale": seen != revision,
        "revision": revision,
    }
    return render(request, "editor/slots.html", context)
