"""A curator marks the slots of a sense's pattern, starting from what the corpus shows."""

from collections import Counter, defaultdict
from dataclasses import replace
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from apps.accounts import drafts
from apps.accounts.access import MemberRequest, needs
from apps.accounts.ranks import Rank
from apps.annotation.models import AcceptedSense
from apps.browse.scope import scope_of
from apps.common.errors import UserError
from apps.editor.parameters import number
from apps.editor.sheet import entry_address
from apps.lexicon.grammar.known_forms import KNOWN_FORMS
from apps.lexicon.grammar.roles import CIRCUMSTANCE
from apps.lexicon.models import Lemma, Role
from apps.lexicon.queries.scope import Scope
from apps.senses.formats.patterns import PatternRecord, SlotRecord
from apps.senses.formats.typed_forms import read_forms
from apps.senses.models import Sense, Slot
from apps.senses.pattern_services import patterns_revision, save_pattern, with_slot

OBLIGATORY_FROM = 0.8
MENTIONED_FROM = 0.25
ENOUGH_USES = 20  # even 10 uses of 10 are common for a slot that only four uses in five have
OFFERED_FORMS = 3
UNJUDGED = "unjudged"  # a dictionary's slot that has no status


def _counted(sense: Sense, scope: Scope) -> tuple[int, Counter[str], dict[str, Counter[str]]]:
    """The sense's uses with roles, how many have each role, and in which forms; variants folded."""
    uses = (
        scope.uses()
        .filter(key__in=AcceptedSense.objects.filter(sense=sense).values("key"))
        .exclude(roles="")
    )
    roles: Counter[str] = Counter()
    by_role: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for use in uses.with_arguments().iterator(500):
        slots = [(argument.role_id, argument.basic_form) for argument in use.arguments]
        if use.variant.hides_actor:
            slots.append(("ACT", "1"))
        roles.update({role for role, _ in slots})
        for role, form in slots:
            by_role[role][form] += 1
    return uses.count(), roles, by_role


def _suggested(role: Role, uses: int, total: int) -> str:
    if total < ENOUGH_USES or uses < MENTIONED_FROM * total:
        return ""
    if uses >= OBLIGATORY_FROM * total:
        return Slot.Status.OBLIGATORY
    return Slot.Status.TYPICAL if role.group == CIRCUMSTANCE else Slot.Status.OPTIONAL


def _commonest(counts: Counter[str]) -> tuple[str, ...]:
    return tuple(form for form, _ in counts.most_common() if form in KNOWN_FORMS)[:OFFERED_FORMS]


class SlotsForm(forms.Form):
    """A row for each slot of the pattern, and for each role that is offered."""

    def __init__(
        self, data: QueryDict | None, saved: PatternRecord, offered: list[SlotRecord]
    ) -> None:
        super().__init__(data)
        self.saved = saved
        others = {slot.role: slot for slot in offered if slot.role not in saved.named_slots}
        self.slots = saved.named_slots | others
        for name, slot in self.slots.items():
            named = {"aria-label": name}
            statuses = [("", "–"), *Slot.Status.choices]
            is_unjudged = name in saved.named_slots and not slot.status
            if is_unjudged:
                statuses.append((UNJUDGED, _("not judged")))
            self.fields[f"status-{name}"] = forms.ChoiceField(
                choices=statuses,
                required=False,
                initial=UNJUDGED if is_unjudged else slot.status,
                widget=forms.Select(named),
            )
            self.fields[f"forms-{name}"] = forms.CharField(
                max_length=200,
                required=False,
                initial=",".join(slot.forms),
                show_hidden_initial=True,
                widget=forms.TextInput(named | {"size": "12", "list": "known-forms"}),
            )

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        for name, slot in self.slots.items():
            field, status = f"forms-{name}", values.get(f"status-{name}")
            typed = values.get(field, "")
            if typed and field in self.changed_data and status == "":
                self.add_error(f"status-{name}", _("Choose a status, or these forms are not kept."))
            try:
                values[field] = slot.forms if typed == ",".join(slot.forms) else read_forms(typed)
            except UserError as error:
                self.add_error(field, error.message(_))
        return values

    @property
    def pattern(self) -> PatternRecord | None:
        marked = {
            name: replace(
                slot,
                status="" if status == UNJUDGED else status,
                forms=self.cleaned_data[f"forms-{name}"],
            )
            for name, slot in self.slots.items()
            if (status := self.cleaned_data[f"status-{name}"])
        }
        kept = [marked.pop(name) for name in self.saved.named_slots if name in marked]
        pattern = self.saved.with_slots(kept)
        for name, slot in marked.items():
            pattern = with_slot(pattern, name, slot)
        return pattern if pattern.slots else None


@drafts.kept_over_sign_in
@needs(Rank.CURATOR)
def slots(request: MemberRequest, pk: int, lemma_id: int) -> HttpResponse:
    lemma, scope = get_object_or_404(Lemma, pk=lemma_id), scope_of(request)
    sense = get_object_or_404(Sense.objects.of(lemma), pk=pk)
    total, counts, by_role = _counted(sense, scope)
    revision = patterns_revision(sense)  # first, so that it is never newer than the patterns
    patterns = sense.patterns.in_bulk()
    asked = request.GET.get("pattern")  # one that the sense does not have is a new one
    chosen = patterns.get(number(asked) if asked else next(iter(patterns), 0))
    roles = Role.objects.in_bulk(field_name="code")
    offered = [
        SlotRecord(
            code,
            _commonest(by_role[code]),
            "" if patterns else _suggested(roles[code], counts[code], total),
        )
        for code in sorted(roles, key=lambda code: -counts[code])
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
            counts[slot.role],
            form[f"status-{name}"],
            form[f"forms-{name}"],
        )
        for name, slot in form.slots.items()
    ]
    context = {
        "lemma": lemma,
        "sense": sense,
        "total": total,
        "rows": rows,
        "patterns": patterns.values(),
        "chosen": chosen,
        "known_forms": KNOWN_FORMS,
        "is_thin": total < ENOUGH_USES,
        "is_stale": seen != revision,
        "revision": revision,
    }
    return render(request, "editor/slots.html", context)
