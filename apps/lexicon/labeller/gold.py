"""Choosing the sentences to learn from, and dividing them for cross-validation."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from hashlib import blake2b
from heapq import heappop, heappush

from apps.corpora.sentences import Sentence

MOST_TOKENS = 250_000  # twice the part of ssj500k that has roles
FOLDS = 4


def select(sentences: Iterable[Sentence]) -> list[Sentence]:
    """The distinct sentences with roles and syntax; if they are too many, a sample by hash.

    A sentence with no roles is taken as not annotated, as most of ssj500k is.
    """
    kept: dict[int, Sentence] = {}
    heap: list[int] = []
    tokens, dropped = 0, -1
    for sentence in sentences:
        if not sentence.links or not sentence.trees:
            continue
        key = int.from_bytes(blake2b("\t".join(sentence.forms).encode(), digest_size=8).digest())
        if key in kept:
            kept[key] = _merge(kept[key], sentence)
        elif key > dropped:
            kept[key] = sentence
            heappush(heap, key)
            tokens += len(sentence.forms)
            while tokens > MOST_TOKENS:
                dropped = heappop(heap)
                tokens -= len(kept.pop(dropped).forms)
    return sorted(kept.values(), key=lambda sentence: (sentence.id, sentence.forms))


def _merge(one: Sentence, other: Sentence) -> Sentence:
    """Keep both trees. The predicates of a copy with UD alone may be guesses of the reader."""
    worse, better = sorted((other, one), key=lambda s: ("jos" in s.trees, len(s.trees)))
    return replace(better, trees=worse.trees | better.trees)


def folds(sentences: list[Sentence]) -> tuple[list[int], bool]:
    """The fold of each sentence, and whether documents were kept whole.

    A document is the part of an id before its first dot. Where ids tell too few documents apart,
    the folds are runs of sentences.
    """
    documents = [s.id.partition(".")[0] if "." in s.id else "" for s in sentences]
    sizes = Counter(documents)
    if len(sizes) < FOLDS or 2 * max(sizes.values()) > len(sentences):
        return [FOLDS * number // len(sentences) for number in range(len(sentences))], False
    filled, fold_of = [0] * FOLDS, {}
    for document, size in sizes.most_common():
        fold_of[document] = emptiest = filled.index(min(filled))
        filled[emptiest] += size
    return [fold_of[document] for document in documents], True
