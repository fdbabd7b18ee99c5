"""Words that were met once in texts and that no lexicon knows. Many are the analysis's mistakes."""

from functools import lru_cache

from django.db.models import Exists, Max, OuterRef

from apps.common.iterables import batched
from apps.corpora.models import Corpus
from apps.lexicon.grammar.headwords import lemma_of
from apps.lexicon.models import LemmaCount
from apps.lexicon.queries.scope import Scope
from apps.lexicon.queries.vocabulary import vocabulary
from apps.senses.models import Entry, Inventory


def unknown_words(scope: Scope) -> frozenset[int]:
    """Their ids. A gold corpus or an inventory that comes later vouches for a word at once."""
    if not any("tags" in corpus.version.report.automatic_layers for corpus in scope.corpora):
        return frozenset()
    gold = tuple(one.version_id for one in scope.all if one.labels == Corpus.Labels.GOLD)
    entries = Inventory.objects.count(), Entry.objects.aggregate(last=Max("pk"))["last"]
    return _unknown_words(scope.whole(), gold, entries)


@lru_cache(8)
def _unknown_words(scope: Scope, gold: tuple[int, ...], entries: object) -> frozenset[int]:
    """`entries` is only a part of the cache's key."""
    in_gold = LemmaCount.objects.filter(lemma=OuterRef("lemma"), version__in=gold)
    unlisted = LemmaCount.objects.filter(
        ~Exists(in_gold), version__in=scope.versions, unlisted=True
    )
    known = vocabulary(scope).by_id
    words = {
        pk: lemma_of(word.headword, word.part_of_speech).lower()
        for pk in unlisted.values_list("lemma", flat=True)
        if (word := known.get(pk)) and word.uses == 1
    }
    listed: set[str] = set()
    for batch in batched(words.values()):
        listed.update(Entry.objects.filter(word__in=batch).values_list("word", flat=True))
    return frozenset(pk for pk, word in words.items() if word not in listed)
