"""What an address chooses of a word's uses: an inventory, and a pattern, a form and fillers."""

from typing import Any

from django import forms
from django.core.exceptions import BadRequest
from django.shortcuts import get_object_or_404

from apps.accounts.access import MemberRequest
from apps.annotation.queries.groups import Criteria, pattern_parts, worded_patterns
from apps.annotation.queries.inventories import inventories_of
from apps.browse.forms_in_words import offered_forms
from apps.lexicon.grammar.wording import as_text
from apps.lexicon.models import Lemma
from apps.lexicon.queries.scope import Scope
from apps.senses.models import Inventory
from apps.senses.services import team_inventory

OFFERED_PATTERNS = 40


class CriteriaForm(forms.Form):
    pattern = forms.CharField(required=False, max_length=500)
    form = forms.CharField(required=False, max_length=50)
    filler = forms.CharField(required=False, max_length=1000)


def criteria_of(request: MemberRequest) -> Criteria:
    given = CriteriaForm(request.GET)
    if not given.is_valid():
        raise BadRequest(given.errors.as_text())
    return Criteria(**given.cleaned_data)


def inventory_of(request: MemberRequest, scope: Scope, lemma: Lemma) -> Inventory:
    if slug := request.GET.get("inventory"):
        return get_object_or_404(Inventory, slug=slug)
    real = Inventory.objects.filter(by_model=False)
    candidates = inventories_of(scope, lemma, request.user) or list(real)
    return candidates[0] if candidates else team_inventory()


def filter_context(
    scope: Scope, lemma: Lemma, inventory: Inventory, criteria: Criteria
) -> dict[str, Any]:
    """For `editor/filter.html`."""
    names = list(worded_patterns(scope, lemma))[:OFFERED_PATTERNS]
    if criteria.pattern and criteria.pattern not in names:
        names.append(criteria.pattern)
    basic_forms = [form for form, _ in offered_forms(scope)]
    if criteria.form and criteria.form not in basic_forms:
        basic_forms.append(criteria.form)
    return {
        "criteria": criteria,
        "offered_patterns": [(name, as_text(pattern_parts(scope, lemma, name))) for name in names],
        "offered_forms": basic_forms,
        "kept": scope.parameters | {"inventory": inventory.slug},
        "kept_query": scope.query_with(inventory=inventory.slug),
    }
