"""The uses on offer as examples: those that the entry lacks, the likeliest and best first."""

from collections.abc import Iterable

from apps.entries import fitting
from apps.entries.fitting import Use
from apps.entries.queries import uses
from apps.entries.queries.evidence import FOUND, Evidence
from apps.entries.records import EditedSense, Phrase


def offered(evidence: Evidence, part: EditedSense | Phrase, words: str = "") -> list[Use]:
    if isinstance(part, Phrase):
        own = evidence.uses_of_phrase(part)
        own_keys = _keys(own)
        pool = _best_first(evidence, _with_words(evidence, words) if words else own)
        return sorted(pool, key=lambda use: use.key not in own_keys)
    pool = _with_words(evidence, words) if words else [*evidence.uses_of(part), *evidence.sample]
    return _likeliest_first(evidence, part, _best_first(evidence, pool))


def _best_first(evidence: Evidence, pool: Iterable[Use]) -> list[Use]:
    taken = {example.use for part in evidence.content.parts for example in part.examples}
    new = {use.key: use for use in pool if use.key not in taken}.values()
    corpora = evidence.scope.by_version
    return sorted(new, key=lambda use: (use.penalty, not corpora[use.version].public, use.id))


def _likeliest_first(evidence: Evidence, sense: EditedSense, pool: list[Use]) -> list[Use]:
    own, likely = _keys(evidence.uses_of(sense)), _keys(evidence.likely_uses_of(sense))

    def likelihood(use: Use) -> tuple[bool, bool, bool, fitting.Fit]:
        is_free = use.key not in evidence.said_keys and not evidence.is_in_phrase(use)
        return use.key in own, use.key in likely, is_free, fitting.best_fit(use, sense)

    return sorted(pool, key=likelihood, reverse=True)


def _keys(some: Iterable[Use]) -> set[int]:
    return {use.key for use in some}


def _with_words(evidence: Evidence, words: str) -> list[Use]:
    """In the sentence as they are typed, or as the lemma of an argument."""
    own = evidence.word.occurrences().order_by("penalty", "id")
    in_text = own
    for word in words.split():
        in_text = in_text.filter(sentence__text__icontains=word)
    as_filler = own.filter(argument__filler=words.lower())
    return [
        use for found in (in_text, as_filler) for use in uses.load(evidence.word, found[:FOUND])
    ]
