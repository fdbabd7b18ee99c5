"""The ways in which a sentence becomes a candidate: the paper's three, and the other wordings."""

import re
from collections.abc import Container, Sequence
from typing import NamedTuple

from apps.terminology.methods.concepts import Concepts
from apps.terminology.methods.outlines import outline
from apps.terminology.methods.parses import Parse
from apps.terminology.methods.phrases import Span
from apps.terminology.methods.terms import Term, phrases

PAPER_ROUTES = ("wordnet", "terms", "pattern")
WORDING = "wording"
GENITIVES = "(?:[ng]{0,3}G){0,3}"
# The paper's one pattern.
NOMINATIVES = re.compile(
    f"(?P<term>n{{0,4}}N{GENITIVES})J(?P<genus>(?:R?n[,C]?){{0,5}}N{GENITIVES})"
)
TERM_SHARE = 0.1  # of the ranked phrases, the best that count as terms


class Route(NamedTuple):
    """What a route takes for the defined term and for its genus."""

    name: str
    term: Span
    genus: Span | None


def best_terms(terms: Sequence[Term]) -> set[str]:
    return {term.lemmas for term in terms[: max(20, int(TERM_SHARE * len(terms)))]}


def find_routes(parsed: Parse, terms: Container[str], concepts: Concepts) -> list[Route]:
    """The paper's routes that lead to a sentence, the one that marks its term best first."""
    routes = []
    if "J" in parsed.letters and (found := NOMINATIVES.search((short := outline(parsed)).letters)):
        term, genus = (short.span(*found.span(group)) for group in ("term", "genus"))
        routes.append(Route("pattern", term, genus))
    if pair := concepts.pair(parsed.letters, parsed.lemmas):
        routes.append(Route("wordnet", *pair))
    if "N" in parsed.letters and (first := _first_of_two_terms(parsed, terms)):
        routes.append(Route("terms", first, None))
    return routes


def _first_of_two_terms(parsed: Parse, terms: Container[str]) -> Span | None:
    first: Span | None = None
    for lemmas, span in phrases(parsed):
        if lemmas in terms:
            if not first:
                first = span
                if parsed.letters[parsed.head(span)] != "N":
                    return None
            elif span[0] >= first[1]:
                return first
    return None
