"""Reading a collection's terms: the list, one term, and the glossary."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches

from django.db.models import Case, Count, Q, QuerySet, When
from django.db.models.functions import Coalesce, Length

from apps.common.iterables import batched
from apps.corpora.analysis.splitting import clean
from apps.terminology.formats.glossaries import Definition, Entry
from apps.terminology.matching import telling_part, with_capitals
from apps.terminology.models import (
    Candidate,
    CandidateQuerySet,
    Collection,
    Sentence,
    Term,
    TermQuerySet,
    TermVerdict,
    Use,
    Verdict,
)

SHORTEST_STEM = 3
ORDERS = {
    "rank": ["rank"],
    "frequency": ["-use_count", "rank"],
    "alphabet": ["sort_key", "form", "pk"],
}


@dataclass(frozen=True)
class TermFilter:
    q: str = ""
    verdict: str = ""
    defined: bool | None = None
    order: str = ""

    def apply(self, terms: TermQuerySet) -> TermQuerySet:
        terms = terms.with_uses().order_by(*ORDERS[self.order or "rank"])
        if words := clean(self.q):
            terms = terms.search(words)
        if self.verdict:
            terms = terms.filter(verdict=self.verdict)
        return terms if self.defined is None else terms.defined(is_defined=self.defined)


def terms_of(collection: Collection, chosen: TermFilter) -> TermQuerySet:
    return chosen.apply(Term.objects.filter(collection=collection).listed())


@dataclass(frozen=True)
class TermPage:
    terms: list[Term]
    previous: int | None  # the id of the term that the page before starts at
    following: int | None


def page_of(collection: Collection, chosen: TermFilter, start: int | None, size: int) -> TermPage:
    """From the term with the id `start` on, whether or not it is still among the chosen."""
    terms = terms_of(collection, chosen)
    earlier: list[int] = []
    if start and (first := collection.terms.with_uses().filter(pk=start).first()):
        before = _before(first, ORDERS[chosen.order or "rank"])
        earlier = list(terms.filter(before).reverse().values_list("pk", flat=True)[:size])
        terms = terms.exclude(before)
    shown = list(terms[: size + 1])
    return TermPage(
        shown[:size], earlier[-1] if earlier else None, shown[size].pk if shown[size:] else None
    )


def _before(term: Term, order: list[str]) -> Q:
    before, level = Q(pk=None), Q()
    for field in order:
        name = field.removeprefix("-")
        value = getattr(term, name)
        before |= level & Q(**{f"{name}__{'lt' if name == field else 'gt'}": value})
        level &= Q(**{name: value})
    return before


def glossary_terms(collection: Collection, q: str = "") -> TermQuerySet:
    """In the order of the Slovene alphabet. A search finds only what the glossary shows."""
    terms = Term.objects.filter(collection=collection).in_glossary().order_by(*ORDERS["alphabet"])
    return terms.named(words) if (words := clean(q)) else terms


def entries(terms: Iterable[Term]) -> Iterator[Entry]:
    """Each term with its definitions, at one query for many."""
    for batch in batched(terms, 500):
        ids = [term.pk for term in batch]
        accepted = Candidate.objects.filter(
            defines__in=Term.objects.filter(Q(pk__in=ids) | Q(head__in=ids))
        )
        rows = (
            accepted.in_glossary()
            .order_by("pk")
            .values_list(
                Coalesce("defines__head", "defines"),
                "definition",
                "genus",
                "source",
                "sentence",
                "pk",
            )
        )
        found = defaultdict(list)
        for head, text, genus, source, sentence, pk in rows:
            found[head].append(Definition(clean(text), clean(genus), source, clean(sentence), pk))
        for term in batch:
            definitions = [Definition(term.definition)] if term.definition else found[term.pk]
            synonyms = [name for name in term.synonym_list if name != term.form]
            yield Entry(term.pk, clean(term.form), definitions, synonyms, term.english)


def entry_of(term: Term) -> Entry:
    return next(entries([term]))


def uses_of(term: Term, variant: str = "") -> QuerySet[Use]:
    uses = Use.objects.of(term)
    return uses.filter(variant=variant.lower()) if variant else uses


def variants_of(term: Term) -> list[tuple[str, int]]:
    """The forms in which it is written, the commonest first."""
    counted = uses_of(term).values_list("variant").annotate(count=Count("pk"))
    return [
        (with_capitals(variant, term.form), count)
        for variant, count in counted.order_by("-count", "variant")
    ]


def candidates_of(term: Term) -> CandidateQuerySet:
    """Those that were accepted for it or that name it, from the chosen to the rejected."""
    family = list(Term.objects.family(term))
    names = {name.lower() for one in family for name in (one.form, one.found_as)}
    own = Q(defines__in=family) | Q(search_term__in=names, defines=None)
    candidates = Candidate.objects.filter(own, collection=term.collection_id)
    standing = Case(
        When(pk=term.chosen_id, then=0),
        When(verdict=Verdict.ACCEPTED, then=1),
        When(verdict=Verdict.REJECTED, then=3),
        default=2,
    )
    return candidates.order_by(standing, "rank")


def terms_defined_by(
    collection: Collection, sentences: Iterable[Sentence]
) -> dict[str, list[Term]]:
    """By the words of each sentence."""
    own = collection.candidates.filter(sentence__in=[sentence.words for sentence in sentences])
    defined = defaultdict(list)
    for candidate in own.select_related("defines__head"):
        if term := candidate.defined_term:
            defined[candidate.sentence].append(term)
    return defined


def similar_terms(term: Term, q: str, most: int) -> list[Term]:
    """Those that it might be merged with: what a search finds, or else what shares a stem."""
    others = Term.objects.filter(collection=term.collection_id).listed().exclude(pk=term.pk)
    if q:
        return list(others.search(q).with_uses().order_by(Length("form"), "rank")[:most])
    sharing = Q(pk=None)
    for stem in map(telling_part, term.form.split()):
        if len(stem) >= SHORTEST_STEM:
            sharing |= Q(search_form__contains=stem)
    names = dict(others.filter(sharing).values_list("search_form", "pk"))
    ids = [names[name] for name in get_close_matches(term.search_form, names, most, cutoff=0)]
    found = others.with_uses().in_bulk(ids)
    return [found[pk] for pk in ids if pk in found]


def next_undefined(term: Term) -> Term | None:
    """The next accepted term that lacks a definition, going round from this one."""
    accepted = Term.objects.filter(collection=term.collection_id, verdict=TermVerdict.ACCEPTED)
    waiting = accepted.listed().defined(is_defined=False).exclude(pk=term.pk)
    return waiting.filter(rank__gt=term.rank).first() or waiting.first()


def mentioning(collection: Collection, name: str) -> CandidateQuerySet:
    """The candidates that define a term of this name, or have it in any form."""
    candidates = Candidate.objects.filter(collection=collection)
    if not (term := Term.objects.filter(collection=collection).called(name)):
        return candidates.about(name, name.lower())
    used = candidates.filter(fingerprint__in=uses_of(term).values("sentence__fingerprint"))
    return candidates.about(name, term.lemmas) | used
