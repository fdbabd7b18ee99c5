"""Storing what a run has found, beside what people have done."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from django.db.models import Count, F, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce

from apps.common import bulk
from apps.common.iterables import batched
from apps.terminology.matching import Finder, fingerprint, folded
from apps.terminology.models import Candidate, Collection, Sentence, Term, TermQuerySet, Text, Use

FOUND = ["source", "before", "after", "lemmas", "routes", "score", "rank"]
SUGGESTED = ["term", "search_term", "genus", "marks"]
TERM_FIELDS = [
    "form",
    "found_as",
    "search_form",
    "sort_key",
    "rank",
    "lemmas",
    "frequency",
    "score",
]
SENTENCE_COLUMNS = ["collection_id", "text_id", "position", "fingerprint", "words", "search_words"]

Place = tuple[int, int, int]  # a sentence's number among the run's, and a start and end in it


@dataclass
class FoundTerm:
    form: str
    lemmas: str
    score: float
    places: list[Place]


def save_terms(
    collection: Collection, sentences: Sequence[tuple[str, str]], found: Sequence[FoundTerm]
) -> None:
    """`sentences` has each one's source and words. Terms keep their addresses and people's work."""
    discard_sentences(collection.texts.all())
    ids = _save_sentences(collection, sentences)
    old = list(collection.terms.all())
    untouched = set(collection.terms.untouched().values_list("pk", flat=True))
    terms: list[Term] = []
    places: list[list[Place]] = []
    for term, own in _paired(collection, old, untouched, found):
        if term.pk is None or term.pk in untouched:
            term.form = term.found_as = own[0].form
        term.lemmas, term.score = own[0].lemmas, own[0].score
        terms.append(term.index())
        places.append(sorted({place for one in own for place in one.places}))
    found_again = {term.pk for term in terms}
    for batch in batched(untouched - found_again, 500):
        Term.objects.filter(pk__in=batch).delete()
    kept = [term for term in old if term.pk not in untouched and term.pk not in found_again]
    for term in kept:
        term.score = 0
    terms += kept
    places += [[] for _term in kept]
    for rank, (term, own_places) in enumerate(zip(terms, places, strict=True), 1):
        term.rank, term.frequency = rank, len(own_places)
    bulk.update([term for term in terms if term.pk], TERM_FIELDS)
    Term.objects.bulk_create([term for term in terms if not term.pk], 500)
    uses = (
        (term.pk, ids[number], sentences[number][1], start, end)
        for term, own_places in zip(terms, places, strict=True)
        for number, start, end in own_places
    )
    _insert_uses(uses, by_name=False)
    named = Term.objects.filter(Q(score=0) | ~Q(form=F("found_as")), collection=collection)
    find_by_name(named, zip(ids, (words for _source, words in sentences), strict=True))


def _paired(
    collection: Collection, old: Sequence[Term], untouched: set[int], found: Sequence[FoundTerm]
) -> list[tuple[Term, list[FoundTerm]]]:
    """Each term's row, in the order of rank. A renamed one may be found under both its names."""
    worked = [term for term in old if term.pk not in untouched]
    # Of terms with one key, the later wins: the one that the last run found, if any.
    worked.sort(key=lambda term: term.score > 0)
    by_form = {term.search_form: term for term in old}
    by_form |= {folded(term.found_as): term for term in worked}
    by_form |= {term.search_form: term for term in worked}
    named = {term.pk for one in found if (term := by_form.get(folded(one.form)))}
    by_lemmas = {term.lemmas: term for term in old if term.pk not in named}
    pairs: dict[int, tuple[Term, list[FoundTerm]]] = {}
    for one in found:
        key = folded(one.form)
        if key not in by_form:
            by_form[key] = by_lemmas.pop(one.lemmas, Term(collection=collection))
        term = by_form[key]
        pairs.setdefault(id(term), (term, []))[1].append(one)
    return list(pairs.values())


def find_by_name(terms: TermQuerySet, sentences: Iterable[tuple[int, str]]) -> None:
    """Give each term the uses of its name, beside those that the run found, and no former name's."""
    uses = Use.objects.filter(term__in=terms)
    bulk.delete_now(uses.filter(by_name=True))
    taken = defaultdict(list)
    for term, sentence, *span in uses.values_list("term", "sentence", "start", "end"):
        taken[term, sentence].append(span)
    finder = Finder(dict(terms.values_list("pk", "form")))
    found = [
        (term, sentence, words, start, end)
        for sentence, words in sentences
        for term, start, end in finder.find(words)
        if not any(start < last and first < end for first, last in taken[term, sentence])
    ]
    _insert_uses(found, by_name=True)
    _count_uses(terms)


def _save_sentences(collection: Collection, sentences: Sequence[tuple[str, str]]) -> list[int]:
    texts = dict(collection.texts.values_list("name", "pk"))
    counts: Counter[str] = Counter()

    def rows() -> Iterator[tuple[object, ...]]:
        for source, words in sentences:
            counts[source] += 1
            yield (
                collection.pk,
                texts[source],
                counts[source],
                fingerprint(words),
                words,
                folded(words),
            )

    for batch in batched(rows(), 10_000):
        bulk.insert(Sentence, SENTENCE_COLUMNS, batch)
    return list(collection.sentences.values_list("pk", flat=True))


def _insert_uses(uses: Iterable[tuple[int, int, str, int, int]], *, by_name: bool) -> None:
    """From the ids of a term and a sentence, the sentence's words, and the place in them."""
    rows = (
        (term, sentence, start, end, words[start:end].lower(), by_name)
        for term, sentence, words, start, end in uses
    )
    for batch in batched(rows, 50_000):
        bulk.insert(Use, ["term_id", "sentence_id", "start", "end", "variant", "by_name"], batch)


def discard_sentences(texts: Iterable[Text]) -> None:
    sentences = Sentence.objects.filter(text__in=texts)
    bulk.delete_now(Use.objects.filter(sentence__in=sentences))
    bulk.delete_now(sentences)


def recount_terms(collection: Collection) -> None:
    """After a text has gone. A term that only it had goes too, unless it holds people's work."""
    _count_uses(collection.terms.all())
    collection.terms.untouched().filter(frequency=0).delete()


def _count_uses(terms: TermQuerySet) -> None:
    uses = Use.objects.filter(term=OuterRef("pk")).order_by().values("term")
    count = Subquery(uses.annotate(count=Count("pk")).values("count"))
    terms.update(frequency=Coalesce(count, 0))


def save_candidates(collection: Collection, found: Sequence[Candidate]) -> None:
    """Candidates keep their addresses. A reviewed one keeps its review, found again or not."""
    fresh = {candidate.fingerprint for candidate in found}
    old = list(collection.candidates.only("fingerprint", "revision", "collection"))
    reviewed = {candidate.fingerprint for candidate in old if candidate.revision}
    lost = [candidate for candidate in old if candidate.fingerprint not in fresh]
    for batch in batched((candidate.pk for candidate in lost if not candidate.revision), 500):
        Candidate.objects.filter(pk__in=batch).delete()
    kept = [candidate for candidate in lost if candidate.revision]
    for rank, candidate in enumerate([*found, *kept], 1):
        candidate.rank = rank
    Candidate.objects.bulk_update(kept, ["rank"], 500)
    for is_reviewed, fields in ((True, FOUND), (False, FOUND + SUGGESTED)):
        Candidate.objects.bulk_create(
            [
                candidate
                for candidate in found
                if (candidate.fingerprint in reviewed) == is_reviewed
            ],
            500,
            update_conflicts=True,
            update_fields=fields,
            unique_fields=["collection", "fingerprint"],
        )
