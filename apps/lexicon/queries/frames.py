"""Frames by frequency, of one word or of all, and their best examples."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from django.db.models import Case, Count, QuerySet, Value, When

from apps.corpora.models import Corpus
from apps.lexicon.grammar.frames import Variant
from apps.lexicon.models import FrameCount, Lemma
from apps.lexicon.queries.counts import countable, of_headword, tallied_frames
from apps.lexicon.queries.scope import Scope
from apps.lexicon.queries.search import Query
from apps.lexicon.tallies import EXAMPLES


class RankedFrame(NamedTuple):
    frame: str
    uses: int


class SharedFrame(NamedTuple):
    frame: str
    uses: int
    words: int


class LemmaVariant(NamedTuple):
    lemma_id: int
    version_id: int
    clitic: str
    variant: Variant


@lru_cache(128)
def frame_ranking(
    scope: Scope, lemma_id: int, column: str, clitic: str | None = None
) -> list[RankedFrame]:
    """A word's frames, the most frequent first. `column` says whether they are folded."""
    rows, total = countable(scope)
    rows = of_headword(rows, lemma_id, clitic).exclude(roles="")
    frames: Counter[str] = Counter()
    for *variant, uses in rows.values_list(*Variant._fields).annotate(total=total):
        frames[getattr(Variant(*variant), column)] += uses
    return sorted(map(RankedFrame._make, frames.items()), key=_by_frequency)


@lru_cache(4)
def all_frames(scope: Scope) -> list[SharedFrame]:
    """The most frequent first."""
    rows, total = countable(scope)
    clitic = Case(
        When(se=True, then=Value("se ")), When(si=True, then=Value("si ")), default=Value("")
    )
    counts = (
        rows.exclude(roles="")
        .values_list(clitic, "roles")
        .annotate(total=total, words=Count("lemma", distinct=True))
    )
    frames = (SharedFrame(clitic + roles, uses, words) for clitic, roles, uses, words in counts)
    return sorted(frames, key=_by_frequency)


def _by_frequency(row: RankedFrame | SharedFrame) -> tuple[int, str]:
    return -row.uses, row.frame


@lru_cache(4)
def lemma_variants(scope: Scope, query: Query) -> list[LemmaVariant]:
    """Each variant with roles that a lemma has in a corpus, lemma by lemma."""
    rows = query.narrow(countable(scope).rows).exclude(roles="")
    found = sorted(rows.values_list("lemma", "version", "clitic", *Variant._fields).distinct())
    return [
        LemmaVariant(lemma, version, clitic, Variant(*rest))
        for lemma, version, clitic, *rest in found
    ]


def counts_of_variants(scope: Scope, variants: Sequence[LemmaVariant]) -> list[FrameCount]:
    lemmas = Lemma.objects.in_bulk({variant.lemma_id for variant in variants})
    counts = {}
    for count in tallied_frames(scope, tuple(sorted(lemmas))):
        count.lemma = lemmas[count.lemma_id]
        counts[count.lemma_id, count.version_id, count.clitic, count.variant] = count
    return [counts[variant] for variant in variants]


def stored_frame_counts(scope: Scope, query: Query) -> QuerySet[FrameCount]:
    """Those with roles, of the scope's whole corpora."""
    counts = FrameCount.objects.filter(version__in=scope.versions).exclude(roles="")
    return query.narrow(counts).select_related("lemma")


def best_examples(scope: Scope, counts: Iterable[FrameCount], column: str) -> dict[str, list[int]]:
    """For each frame, the ids of a few uses: gold ones first, and of those short and whole ones."""
    candidates = defaultdict(list)
    for count in counts:
        is_doubtful = scope.by_version[count.version_id].labels != Corpus.Labels.GOLD
        for penalty, pk in count.examples:
            candidates[getattr(count, column)].append((is_doubtful, penalty, pk))
    return {
        frame: [pk for *_, pk in sorted(found)[:EXAMPLES]] for frame, found in candidates.items()
    }
