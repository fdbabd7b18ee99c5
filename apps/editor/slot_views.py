"""A curator marks a sense's slots, starting from what the corpus shows."""

from collections import Counter, defaultdict

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from apps.accounts.access import MemberRequest, needs
from apps.accounts.ranks import Rank
from apps.annotation.models import Item
from apps.editor.parameters import number
from apps.lexicon.models import Lemma, Occurrence, Role
from apps.lexicon.roles import CIRCUMSTANCE
from apps.lexicon.summaries import UNEXPRESSED, forms_label
from apps.notices import shown_errors
from apps.senses.models import Sense, Slot
from apps.senses.services import mark_slots, slots_revision

OBLIGATORY_FROM = 0.8
MENTIONED_FROM = 0.25


def _counted(sense: Sense, lemma: Lemma) -> tuple[int, Counter[str], dict[str, Counter[str]]]:
    """The sense's uses with roles, how many have each role, and in which forms; variants folded."""
    uses = (
        Occurrence.objects.published()
        .filter(key__in=Item.objects.filter(sense=sense).values("key"))
        .exclude(roles="")
    )
    roles: Counter[str] = Counter()
    by_role: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for use in uses:
        slots = [
            (a.role, use.variant.folded_form(lemma.headword, a.role, a.form)) for a in use.arguments
        ]
        slots += [("ACT", UNEXPRESSED)] * use.variant.hides_actor
        roles.update({role for role, _ in slots})
        for role, form in slots:
            by_role[role][form] += 1
    return len(uses), roles, by_role


def _suggested(role: Role, share: float) -> str:
    if share < MENTIONED_FROM:
        return ""
    if share >= OBLIGATORY_FROM:
        return Slot.Status.OBLIGATORY
    return Slot.Status.TYPICAL if role.group == CIRCUMSTANCE else Slot.Status.OPTIONAL


@needs(Rank.CURATOR)
def slots(request: MemberRequest, pk: int, lemma_id: int) -> HttpResponse:
    lemma = get_object_or_404(Lemma, pk=lemma_id)
    sense = get_object_or_404(Sense.objects.of(lemma), pk=pk)
    total, counts, by_role = _counted(sense, lemma)
    marked = {slot.role: slot for slot in sense.slots.all()}
    roles = sorted(
        Role.objects.all(), key=lambda role: (role.code not in marked, -counts[role.code])
    )
    form = forms.Form(request.POST or None)
    for role in roles:
        slot, label = marked.get(role.code), forms_label(by_role[role.code]).removesuffix(",…")
        status = (
            slot.status
            if slot
            else ""
            if marked
            else _suggested(role, counts[role.code] / (total or 1))
        )
        named = {"aria-label": role.code}
        form.fields[f"status-{role}"] = forms.ChoiceField(
            choices=[("", "–"), *Slot.Status.choices],
            required=False,
            initial=status,
            widget=forms.Select(named),
        )
        form.fields[f"forms-{role}"] = forms.CharField(
            max_length=100,
            required=False,
            initial=slot.forms if slot else label,
            widget=forms.TextInput(named | {"size": "12"}),
        )
    if form.is_valid():
        values = form.cleaned_data
        marks = {role.code: (values[f"status-{role}"], values[f"forms-{role}"]) for role in roles}
        with shown_errors(request):
            mark_slots(request.user, sense, marks, number(request.POST.get("revision", "0")))
            return redirect(
                f"{lemma.get_absolute_url()}?group=senses&inventory={sense.entry.inventory.slug}#sense-{sense.pk}"
            )
        return redirect(request.path)
    rows = [
        (role, counts[role.code], form[f"status-{role}"], form[f"forms-{role}"]) for role in roles
    ]
    return render(
        request,
        "editor/slots.html",
        {
            "lemma": lemma,
            "sense": sense,
            "total": total,
            "rows": rows,
            "is_new": not marked,
            "revision": slots_revision(sense),
        },
    )
