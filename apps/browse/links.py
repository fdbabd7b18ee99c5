"""Addresses that keep a scope."""

from urllib.parse import urlencode

from django.urls import reverse

from apps.lexicon.models import Lemma
from apps.lexicon.queries.scope import Scope
from apps.senses.models import Inventory


def lines_address(
    scope: Scope, lemma: str = "", part_of_speech: str = "", clitic: str | None = None
) -> str:
    """Of the concordance of a headword, a whole lemma or every word. Conditions follow after “&”."""
    known = {"lemma": lemma, "exact": part_of_speech, "view": "lines"}
    if clitic is not None:
        known["headword"] = clitic or "none"
    given = {name: value for name, value in known.items() if value}
    return reverse("search") + scope.query_with(**given)


def comparison_address(scope: Scope, headword: str) -> str:
    sides = {"a": headword, "corpus_a": scope.slug, "corpus_b": scope.slug}
    return f"{reverse('compare')}?{urlencode(sides | scope.filters)}"


def editor_address(scope: Scope, lemma: Lemma, inventory: Inventory | None) -> str:
    query = scope.query_with(inventory=inventory.slug) if inventory else scope.query
    return reverse("editor", args=[lemma.pk]) + query
